// Choosing an item and a link at one outlet.
#pragma once

#include <sluice/holder.h>

#include <vector>

namespace sluice {

class Gate;

/// The valves on the ways out of one outlet. While one of them holds an item back, this waits for it to open.
class Valves final : public Watch {
public:
    explicit Valves(Outlet& outlet) : Watch(outlet.owner->run()), outlet_(outlet) { keep_run_alive(); }

    /// Whether `valve`, which may be empty, lets `item` through. `whose` is for messages.
    bool lets_through(const Expr& valve, Item& item, const Element& whose);
    /// Has the outlet polled when `valve`, which is open, may have shut.
    void await_shutting(const Expr& valve, Item& item, const Element& whose);

    void answer_call();
    using Watch::forget_clock;
    /// An item leaves.
    void note_move();

private:
    friend class Gates;
    void on_timer(Timer& timer) override;
    void refresh() override;
    void count_clock_wake();

    Outlet& outlet_;
    Gate* gate_ = nullptr;  // It waits there for the valve that has `gate_reads_`.
    const Reads* gate_reads_ = nullptr;
    uint32_t fruitless_wakes_ = 0;
};

/// It moves nothing. What it finds in the way, it waits for, so the outlet is marked again when that changes.
class Router {
public:
    explicit Router(Outlet& outlet) : outlet_(outlet), sender_(*outlet.owner), flow_(sender_.run().flow()) {}

    /// The first item that can leave now, and its link; or nothing.
    Flow::Move choose();

    /// While loading: `receiver` itself marks the senders that it has refused, so its exits need not wake them all.
    static void leave_calls_to(Holder& receiver);

    /// Whether a valve that reads only the item is shut to it, and so will stay shut.
    static bool is_barred(const Link& link, Item& item);
    /// Whether any valve on the link is shut to it now.
    static bool is_shut(const Link& link, Item& item);

    /// Something that keeps an item where it is.
    struct Obstacle {
        enum class Kind : uint8_t { in_hand, behind, no_route, stopped, release, when, accept, full, not_admitted };
        Kind kind;
        const Holder* at;  ///< The receiver, or else the item's own holder.
    };
    /// Why `item` has not left `holder`, with one obstacle for each way out. These two change nothing.
    static std::vector<Obstacle> obstacles(Holder& holder, Item& item);
    /// The first valve on the way that is shut. With no item, valves that read one count as open.
    static std::optional<Obstacle::Kind> shut_valve(const Link& link, Item* item);
    static bool has_valve(const Link& link);

private:
    void answer_call();
    Flow::Move search();
    Link* route(Item& item);
    Link* drawn_link(Item& item);
    Link* draw_by_weights(Item& item);
    Link* shortest_link(Item& item);
    bool is_open(Link& link, Item& item);
    bool any_room();
    template <class Counts>
    static bool any_shut(const Link& link, Item& item, Counts counts);

    Outlet& outlet_;
    Holder& sender_;
    Flow& flow_;
};

}  // namespace sluice
