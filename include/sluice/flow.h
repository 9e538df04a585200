// The connections that items move along, and the order in which they do.
#pragma once

#include <sluice/errors.h>
#include <sluice/expr.h>
#include <sluice/item.h>

#include <array>
#include <deque>
#include <span>
#include <tuple>
#include <vector>

namespace sluice {

class Holder;
class Run;
class Valves;
struct Link;
struct Outlet;

/// Where an item stood in a line that is not first in, first out, so that a carrier can keep to that order.
struct Rank {
    bool ranked = false;
    double priority = 0;  ///< Higher goes first, and then the higher `tie`.
    int64_t tie = 0;
};

/// Takes items along a link in its own time, as a vehicle does.
class Carrier {
public:
    /// `item` is to go by `link`. Its sender now holds it, and a place at the receiver is reserved for it. The carrier
    /// moves it with `Holder::hand_over`, and gives the place back with `Holder::reserve` just before it arrives.
    virtual void carry(Link& link, Item& item, const Rank& rank) = 0;
    /// Forgets `item` and gives its place back, unless something is already on its way for it. Gives whether it did.
    virtual bool recall(Item& item) = 0;

protected:
    ~Carrier() = default;
};

/// Follows the outlets that are `followed`, for receivers that keep requests of the items waiting there.
class Lookout {
public:
    /// It is marked, and is not the only one.
    virtual void on_crowd(Outlet& outlet) = 0;
    /// Around each search for a move, which calls `Holder::admits` for the items that nothing else holds back.
    virtual void before_look(Outlet& outlet) = 0;
    virtual void after_look(Outlet& outlet) = 0;
    virtual void on_leave(Link& link, Item& item) = 0;

protected:
    ~Lookout() = default;
};

struct Link {
    Holder* to = nullptr;
    Outlet* from = nullptr;
    Link* next_waiting = nullptr;  ///< Not null while it waits for room; the last in line points to itself.
    uint32_t threshold = 0;        ///< A random route is the first link whose threshold is not under a 32-bit draw.
    uint32_t order = 0;            ///< Its place in `connect`.
};

/// What most links lack, and what only loading needs.
struct LinkDetails {
    Expr when;
    Expr weight;
    Carrier* carrier = nullptr;
    uint8_t inlet = 0;
};

enum class Route : uint8_t { first, random, shortest, round_robin };

/// An output port for items: those that are ready to leave by it, and its links.
struct Outlet {
    // In order of how often they are touched, since a large model waits for every cache line.
    ItemList ready;
    Holder* next_receiver = nullptr;  ///< Where the next item goes, if it has one link or fixed odds.
    Holder* owner = nullptr;
    uint8_t index = 0;
    Route route = Route::first;
    /// It runs, and has one link or fixed odds, with no valve, carrier or choosy receiver: only room decides.
    bool plain = false;
    /// It is plain, with one link, and no other link leads to that receiver: there is nothing to decide.
    bool sole = false;
    /// It is sole, and no hook, trace or watch needs to see its items leave or wait.
    bool direct = false;
    bool fixed_odds = false;        ///< Its route is random, by the links' thresholds.
    bool overtake : 1 = true;       ///< Any ready item may leave, and not only the first.
    bool called : 1 = false;        ///< By a gate or a turnstile, and not polled since.
    bool queued : 1 = false;        ///< It is marked, and waits for its turn among others.
    bool attentive : 1 = false;     ///< Someone wants to know when its items cannot leave.
    bool drops : 1 = false;         ///< An item that cannot leave is refused.
    bool item_decides : 1 = false;  ///< One item may be free to go when another is not.
    bool may_deadlock : 1 = false;
    bool followed : 1 = false;  ///< By the Lookout, so it is also polled when an item's way shuts.
    bool plain_when_running : 1 = false;
    bool sole_when_running : 1 = false;
    Link* first_link = nullptr;
    Stream stream;
    std::array<uint8_t, 8> guide{};  ///< For each eighth of the draws, the first link that it can give.
    Link only_link;                  ///< Where `first_link` points if there is just one.
    Valves* valves = nullptr;
    uint32_t link_count = 0;
    uint32_t turn = 0;  ///< The link that a round robin tries first.

    [[nodiscard]] std::span<Link> links() const { return {first_link, link_count}; }

    // With fixed odds.
    /// Where the search for the link of these random bits starts.
    [[nodiscard]] Link* guess_link(uint64_t bits) const { return first_link + guide[bits >> 61U]; }
    [[nodiscard]] Link& link_for(uint64_t bits) const {
        const auto draw = static_cast<uint32_t>(bits >> 32U);
        Link* link = guess_link(bits);
        link += static_cast<int>(link->threshold < draw);  // A branch on a random number is mispredicted.
        return link->threshold >= draw ? *link : search_link(draw);
    }
    [[nodiscard, gnu::pure, gnu::cold]] Link& search_link(uint32_t draw) const;
    /// The draw is made early, so that a move need not wait for it.
    void look_ahead() { next_receiver = link_for(stream.peek()).to; }
    Link& draw_link() {
        Link& link = link_for(stream.next());
        look_ahead();
        return link;
    }
};

/// Decides which item moves next within an instant.
class Flow {
public:
    /// Where an element stands in the network.
    struct Position {
        uint32_t level = 0;  ///< Lower levels are downstream, and are polled first.
        uint32_t loop = 0;   ///< Shared by elements that can reach one another; 0 if it is in no loop.
        uint32_t inputs = 0;
        uint32_t first_input = 0;
        bool uneven = false;  ///< Its senders stand at different levels.
    };

    explicit Flow(Run& run) : run_(run) {}

    // Loading.

    /// Call in the order of `connect`.
    void add_link(Outlet& from, Holder& to, const LinkDetails& details, Place place);
    /// Lays out the links and works out the poll order, once all are added.
    void plan(Diagnostics& diagnostics);
    /// Refuses links that no item could take, once every script is compiled.
    void check_routes(Diagnostics& diagnostics);

    void set_lookout(Lookout& lookout) { lookout_ = &lookout; }

    [[nodiscard]] const Position& position(const Holder& holder) const;
    [[nodiscard]] const LinkDetails& details(const Link& link) const { return *details_[link.order]; }
    [[nodiscard]] std::span<Link* const> inputs(const Holder& holder) const;
    [[nodiscard]] std::span<Holder* const> holders() const { return holders_; }
    /// The elements that send items, downstream first.
    [[nodiscard]] std::vector<Holder*> poll_order() const;

    // Running.

    /// Something may now be able to leave by `outlet`.
    void mark(Outlet& outlet) {
        if (marked_ == nullptr) [[likely]] {
            marked_ = &outlet;
        } else {
            enqueue(outlet);
        }
    }
    [[nodiscard]] bool any_marked() const { return marked_ != nullptr; }
    [[nodiscard]] bool is_marked(const Outlet& outlet) const { return outlet.queued || marked_ == &outlet; }
    /// The marked outlet, if there has been just one.
    [[nodiscard]] Outlet* only_marked() const { return marked_ != &several_ ? marked_ : nullptr; }
    [[nodiscard]] bool is_marked_alone(const Outlet& outlet) const { return marked_ == &outlet; }
    /// If the one marked outlet is direct, polls it and gives true. It is inlined in the event loop.
    bool move_alone();
    /// The two halves of a poll of a direct outlet that is marked alone, has an item and finds room.
    void unmark() { marked_ = nullptr; }
    Item& take_first(Outlet& outlet, Tick now);
    /// Polls one outlet, and gives the element that an item has left, if any.
    Holder* poll_next();
    /// Fails the run if some elements wait only for one another, with no event left that could help.
    void check_final_deadlock();
    void reset();
    /// The streams have changed.
    void redraw_routes();

    struct Move {
        Item* item = nullptr;
        Link* link = nullptr;
    };

private:
    /// Downstream first, then the item ready longest, then the order of `connect`.
    struct Turn {
        uint32_t level;
        Tick ready;
        uint32_t order;
        Outlet* outlet;

        static bool later(const Turn& a, const Turn& b) {
            return std::tie(a.level, a.ready, a.order) > std::tie(b.level, b.ready, b.order);
        }
    };
    struct Planned {
        Outlet* from;
        Place place;
        uint32_t sender;  // The elements' indices, which would cost a cache miss each.
        uint32_t receiver;
    };
    friend class Router;
    friend class Contest;
    friend class Deadlock;

    void enqueue(Outlet& outlet);
    void push_turn(const Turn& turn);
    [[nodiscard]] Turn first_turn(Outlet& outlet) const;
    [[nodiscard]] Turn true_turn(Turn turn, const Move& move) const;
    Holder* poll_in_crowd();
    void perform(const Move& move);
    void expect_next(Outlet& outlet, const Holder& receiver, bool only_room_matters);
    bool prepare(const Move& move);
    void blocked(Outlet& outlet);

    void begin_search() { ++search_; }
    bool first_visit(const Holder& holder);

    void lay_out_links();
    void assign_levels();
    [[nodiscard]] bool is_uneven(const Holder& receiver) const;
    void plan_valves(Outlet& outlet);
    void plan_odds(Outlet& outlet, Diagnostics& diagnostics);
    void plan_shortcuts(Outlet& outlet);
    void plan_turnstile(Holder& receiver);

    Run& run_;
    Outlet* marked_ = nullptr;  // The marked outlet, or `&several_` once there has been more than one.
    Outlet several_;
    std::vector<Turn> turns_;  // The marked outlets then, as a heap.

    std::vector<Holder*> holders_;
    std::vector<Position> positions_;    // By element index.
    std::vector<uint32_t> loop_levels_;  // By loop: the level just above all its members.
    std::vector<Link*> inputs_;
    std::vector<Outlet*> random_outlets_;  // Those with fixed odds.
    std::vector<const LinkDetails*> details_;
    std::deque<Planned> planned_;
    std::vector<double> weight_sums_;
    std::vector<uint64_t> visits_;  // By element index: the last search that reached it.
    uint64_t search_ = 0;
    Lookout* lookout_ = nullptr;
};

}  // namespace sluice
