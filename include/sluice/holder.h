// The base of elements that items flow through.
#pragma once

#include <sluice/element.h>

#include <algorithm>

namespace sluice {

/// An item inside is held (not ready to leave) or offered at an outlet. The kernel moves offered items as room and
/// valves allow, counts them, and runs the user's hooks; a subclass only decides when to offer them.
class Holder : public Element {
public:
    /// Adds ports `in` and `out`, valves, routes, hooks and the results of a flow element.
    static ElementType declare();
    /// The keys of a connection that carries items, besides `from` and `to`.
    static const std::vector<PropertySpec>& connection_properties();

    [[nodiscard]] int32_t content() const { return content_; }
    /// `unlimited` if it is infinite.
    [[nodiscard]] int32_t capacity() const { return capacity_; }
    static constexpr int32_t unlimited = INT32_MAX;
    /// The same as a number for scripts, which may be infinite.
    [[nodiscard]] double places() const {
        return capacity_ == unlimited ? std::numeric_limits<double>::infinity() : capacity_;
    }
    [[nodiscard]] bool has_room() const { return content_ < limit_; }
    /// Counts `places` more, or fewer, as taken by items on their way here along `link`.
    virtual void reserve(const Link& link, int32_t places);
    [[nodiscard]] int32_t reserved() const;

    /// One for each output port that carries items, in the order of `ports()`.
    [[nodiscard]] size_t outlet_count() const;
    [[nodiscard]] Outlet& outlet(size_t index = 0) { return index == 0 ? outlet_ : further_outlet(index); }
    [[nodiscard]] std::string_view port_name(const Outlet& outlet) const;
    [[nodiscard]] const ItemList& held() {
        if (loose_ != 0) [[unlikely]] {
            link_loose_items();
        }
        return held_;
    }
    /// Visits every item inside. `visit` may not move them.
    virtual void each_item(const std::function<void(Item&)>& visit);
    /// Moves an item that is inside to `receiver` now, whatever room and valves say.
    void hand_over(Item& item, Holder& receiver, uint8_t inlet = 0, const Outlet* by = nullptr);
    /// Asks the senders to try again, after `admits` has changed its mind.
    void reopen();

    // For carriers.

    /// Takes an offered item out of its line and holds it, ahead of other held items, until it is handed over.
    void claim(Item& item);
    /// Whether an item could be put in now. `reserved` says that a place was reserved for it.
    [[nodiscard]] virtual bool can_take(bool reserved) const;
    /// Its `accept` or `release` valve, or null.
    [[nodiscard]] const Expr* valve(Direction direction) const;
    /// Whether `valve`, of `whose`, lets `item` through, leaving out of account the place reserved for it here.
    [[nodiscard]] bool passes_unreserved(const Expr& valve, const Element& whose, Item& item);
    /// Polls `link.from` once there may be room, or it is resumed, or it offers an item at a port with no link.
    void await(Link& link) {
        if (link.next_waiting == nullptr) {
            link.next_waiting = waiting_ != nullptr ? waiting_ : &link;
            waiting_ = &link;
        }
    }
    void stop_awaiting(Link& link);
    /// While loading: a script picks up its items, so it needs no connection.
    void expect_pick_up();

    /// Whether nothing can enter until an item leaves. Deadlocks are judged by it.
    [[nodiscard]] virtual bool jammed() const { return content_ >= capacity_; }
    /// Whether the first route of a sender could ever pass it by. Valid from `check` on.
    [[nodiscard]] bool may_refuse() const;
    [[nodiscard]] bool capacity_varies() const;
    [[nodiscard]] virtual bool starts_with_items() const { return false; }
    /// Whether something pending here may free a place without an item leaving first. Deadlocks are judged by it.
    [[nodiscard]] virtual bool may_free_place();

    void shape(const Setup& setup) override;
    void configure(const Setup& setup) override;
    void connect(const Port& from, const Port& to, const Setup& setup) override;
    void check(const Setup& setup) override;
    void reset() override;
    void on_stop() override;
    void on_resume() override;
    void each_timer(const std::function<void(Timer&)>& visit) override;
    void prefetch(const Timer& timer, int stage) const override;
    void figures(Figures& figures) override;
    void report(Results& results) override;
    void clear_statistics() override;
    void save(Archive& archive) override;

protected:
    /// `item` has come in, and the `on_enter` hook has run. Hold it, offer it or end it.
    virtual void on_enter(Item& item) = 0;
    /// `item` has gone out or was refused, and the `on_exit` hook runs next. Only after `want_exits`.
    virtual void on_exit(Item& /*item*/) {}
    /// A further test on items, besides room and valves. Only after `be_choosy`. It may be asked any number of times.
    [[nodiscard]] virtual bool admits(const Item& /*item*/, const Link& /*link*/) { return true; }
    /// `capacity` has changed. One that varies starts at 0, and gets its value before anything moves.
    virtual void on_capacity() {}
    /// `item` has just left its line to wait for a carrier. Its `previous` and `next` are as they were.
    virtual Rank on_claim(Item& /*item*/) { return {}; }
    /// An outlet with no link is polled.
    virtual void on_poll() { wake_senders(); }
    /// Takes back an item that awaits a carrier, if none is on its way yet. It stays held.
    bool recall(Item& item);

    // While loading.
    /// Whether its output ports after the first can carry anything. If not, they get no outlets.
    [[nodiscard]] virtual bool uses_further_ports(const Setup& /*setup*/) const { return true; }
    void want_exits() { wants_exits_ = true; }
    /// `by_item` says that `admits` may take one item while it refuses another.
    void be_choosy(bool by_item = true);
    /// Makes the capacity follow this expression. It is unlimited otherwise.
    void follow_capacity(const Setup& property);
    void set_capacity(int32_t capacity);

    /// Makes a new item, which is inside and in no list, and runs `on_create`, if any, and `on_enter` hooks on it.
    /// `prepare` may first set its attributes.
    template <class Prepare>
    [[gnu::always_inline]] Item& create(const Expr& on_create, Prepare prepare) {
        Item& item = run().items().make(now());
        count_entry(item, now());
        prepare(item);
        if (observed_ || on_create) [[unlikely]] {
            observe_creation(item, on_create);
        }
        return item;
    }

    // Each of the next five takes an item that is in no list: one that has just entered, or after `withdraw`.

    void hold(Item& item) {
        item.list = Item::held;
        held_.push_back(item);
    }
    /// Offers it behind the outlet's other ready items.
    void offer(Item& item, Outlet& outlet) {
        const bool may_leave = outlet.ready.empty() || outlet.overtake;
        item.list = outlet.index;
        item.ready = now();
        outlet.ready.push_back(item);
        if (may_leave) {
            run().flow().mark(outlet);
        }
    }
    /// Offers it behind `place`, or ahead of all if that is null.
    void offer_after(Item* place, Item& item, Outlet& outlet);
    /// As `offer` at the first outlet, but the item may be gone when it returns, so it must be the last thing that
    /// `on_enter` or `on_timer` does. It saves a poll.
    void pass(Item& item);
    /// The item ends its life here. It counts as having left if `by` names an outlet, and else it does not.
    void end_item(Item& item, const Outlet* by = nullptr);

    /// Takes an item out of the list that it is in.
    [[gnu::always_inline]] void withdraw(Item& item) {
        if (item.loose) {
            withdraw_loose(item);
        } else if (item.list == Item::held) [[likely]] {
            held_.remove(item);
            item.list = Item::unlisted;
        } else {
            withdraw_offer(item);
        }
    }
    /// Takes an item that is in no list out of the content, alive, as when it becomes part of a batch.
    void absorb(Item& item, const Outlet* by = nullptr);
    /// Takes in an item that no element holds, as if it had arrived, without `on_enter` being called.
    /// One that is made from what has entered, such as a batch, `counts` as no further entry.
    void adopt(Item& item, bool counts = true);

    /// Sets the item's own timer, which `on_timer` gets back, and which is cancelled if the item leaves first.
    [[gnu::always_inline]] void start_item_timer(Item& item, Tick delay, Phase phase = Phase::work) {
        item.phase = phase;
        start_timer(item, delay);
    }

    /// For an element where no item stays: counts `item` as in and gone, and ends its life.
    void consume(Item& item);
    [[nodiscard]] int64_t entered() const { return exited_ + content_ + entered_offset_; }
    [[nodiscard]] int64_t refused() const;
    /// The key that `split_by` gives for an item, if the model has one.
    [[nodiscard]] std::optional<double> split_key(Item& item) const;

    // Shortcuts for the busiest types, while an element is quiet: it runs, and no hook, trace or watch looks at it.
    // They give the same outcome as the general way. <sluice/shortcuts.h> defines them.

    /// Stands in for counting an item in and calling `on_enter`.
    using Entrance = void (*)(Holder& self, Item& item, Run& run, Tick now);
    static void enter_generally(Holder& self, Item& item, Run& run, Tick now);
    /// Null if it has none, as a subclass whose overrides it would skip must not.
    [[nodiscard]] virtual Entrance quiet_entrance() const { return nullptr; }
    /// Whether only room decides when items leave by the first outlet, and nobody cares that they wait.
    [[nodiscard]] bool leaves_freely() const { return outlet_.plain && !outlet_.attentive; }
    /// Whether they do, and that entrance is in use. The two that pass items need this.
    [[nodiscard]] bool is_quiet() const { return quiet_; }
    [[nodiscard]] const Holder& first_receiver() const { return *outlet_.first_link->to; }
    void count_entry(Item& item, Tick time);
    /// As `hold`, for an item whose timer is about to be set. It touches no other item, since it is linked into the
    /// list only if someone asks for that, which takes a search of the whole pool.
    void hold_loosely(Item& item);
    void withdraw_loose(Item& item);
    /// `consume` for an item that was not counted in.
    void consume_quietly(Item& item, Run& run);
    /// Counts in and passes an item that has just come or been made. The capacity must be fixed, and above 1.
    void pass_through(Item& item, Run& run, Tick now);
    /// Passes an item whose timer has just ended. If another then takes its place, it calls `refill(Item&)` instead of
    /// an entrance; else `settle()` instead of `on_exit`. Scripts downstream may run before either.
    template <class Refill, class Settle>
    void pass_and_refill(Item& item, Run& run, Tick now, Refill refill, Settle settle);

private:
    friend class Flow;
    friend class Router;
    friend class Contest;
    friend class Run;
    struct Options;

    Options& options();
    Outlet& further_outlet(size_t index);
    void update_limit();
    [[nodiscard]] bool is_observed() const;
    void update_shortcuts();
    void mark_outlets();
    void check_loaded(const Archive& archive, int32_t reserved);
    void withdraw_offer(Item& item);
    Rank hold_for_carrier(Item& item);
    double time_inside();
    void link_loose_items();

    void count_exit(const Item& item, Tick time) {
        const Tick stay = time - item.entered;
        --content_;
        ++exited_;
        stay_sum_ += static_cast<double>(stay);
        if (__builtin_expect_with_probability(static_cast<long>(stay > longest_stay_), 1, 0.001) != 0) {
            longest_stay_ = stay;
        }
    }
    Link& pop_waiting() {
        Link& link = *waiting_;
        waiting_ = link.next_waiting == &link ? nullptr : link.next_waiting;
        link.next_waiting = nullptr;
        return link;
    }
    /// Gives whether the feeder has an item for it.
    [[gnu::always_inline]] bool wake_senders(Flow& flow) {
        if (waiting_ != nullptr) [[unlikely]] {
            wake_waiting();
        }
        if (feeder_ == nullptr || feeder_->ready.empty()) {
            return false;
        }
        flow.mark(*feeder_);
        return true;
    }
    void wake_senders() { wake_senders(run().flow()); }
    void wake_waiting();
    void wait_for_room(Link& link);
    void list_ready(Item* place, Item& item, Outlet& outlet) {
        item.list = outlet.index;
        item.ready = now();
        outlet.ready.insert_after(place, item);
    }
    static void unlist(Item& item, Outlet& outlet) {
        outlet.ready.remove(item);
        item.list = Item::unlisted;
        item.route = 0;
        item.seen_blocked = false;
    }

    /// The two halves of every move. The item is in no list. Without `Observed`, the element must not be.
    template <bool Observed = true>
    void release(Item& item, const Outlet* by, Flow& flow, Tick now);
    void release(Item& item, const Outlet* by) {
        run().cancel(item);
        release(item, by, run().flow(), now());
    }
    void receive(Item& item, Run& run, Tick now) { entrance_(*this, item, run, now); }
    void wait_directly(Item& item, Tick now);
    Holder& take_next_receiver();
    [[gnu::noinline]] void enter_and_pass(Item& item, Tick now);

    void observe_creation(Item& item, const Expr& on_create);
    void observe_entry(Item& item);
    void observe_exit(Item& item, const Outlet* by);
    void refuse(Item& item);

    // Each group fills a cache line. `entered` and the content's integral follow from the stays.
    int64_t entered_offset_ = 0;
    double area_offset_ = 0;
    Outlet* feeder_ = nullptr;  // The only outlet that leads here, if it is sole. It need not join those waiting.
    Link* waiting_ = nullptr;
    int64_t exited_ = 0;
    double stay_sum_ = 0;
    Tick longest_stay_ = 0;
    int32_t capacity_ = unlimited;
    int32_t loose_ = 0;

    int32_t content_ = 0;
    int32_t limit_ = unlimited;  // The capacity, less reserved places; 0 while it is stopped.
    int32_t most_ = 0;
    bool observed_ = false;  // A hook, a split, a trace or a watch needs to see each move.
    bool quiet_ = false;
    bool bare_exits_ = false;  // It wants no exits, and its ready items have no timers.
    bool wants_exits_ : 1 = false;
    bool route_given_ : 1 = false;
    Entrance entrance_ = &enter_generally;
    Outlet outlet_;

    Options* options_ = nullptr;
    ItemList held_;
};

inline void Holder::count_entry(Item& item, Tick time) {
    item.owner = this;
    item.entered = time;
    // A new maximum is rare, so a branch is cheaper than std::max.
    if (__builtin_expect_with_probability(static_cast<long>(++content_ > most_), 1, 0.001) != 0) {
        most_ = content_;
    }
}

inline void Holder::withdraw_loose(Item& item) {
    item.list = Item::unlisted;
    item.loose = false;
    --loose_;
}

template <bool Observed>
[[gnu::always_inline]] inline void Holder::release(Item& item, const Outlet* by, Flow& flow, Tick now) {
    count_exit(item, now);
    wake_senders(flow);
    if (!bare_exits_) {
        run().cancel(item);
        if (wants_exits_) {
            on_exit(item);
        }
    }
    if (Observed && observed_) {
        observe_exit(item, by);
    }
}

inline void Holder::offer_after(Item* place, Item& item, Outlet& outlet) {
    list_ready(place, item, outlet);
    if (place == nullptr || outlet.overtake) {
        run().flow().mark(outlet);
    }
}

}  // namespace sluice
