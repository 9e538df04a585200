// The moves that have nothing to decide. They are the commonest, so they are inlined where they are used.
#pragma once

#include <sluice/holder.h>

namespace sluice {

/// An item is about to go to `receiver`: sees to it that the next one gets its turn.
inline void Flow::expect_next(Outlet& outlet, const Holder& receiver, bool only_room_matters) {
    if ((!only_room_matters || receiver.content_ + 1 < receiver.limit_) && !outlet.ready.empty()) {
        mark(outlet);
    }
}

[[gnu::always_inline]] inline Item& Flow::take_first(Outlet& outlet, Tick now) {
    Item& item = *outlet.ready.first();
    outlet.ready.pop_front();
    item.list = Item::unlisted;
    outlet.owner->release<false>(item, &outlet, *this, now);
    return item;
}

[[gnu::always_inline]] inline bool Flow::move_alone() {
    Outlet& outlet = *marked_;
    if (!outlet.direct) [[unlikely]] {
        return false;
    }
    marked_ = nullptr;
    if (Holder& receiver = *outlet.next_receiver; !outlet.ready.empty() && receiver.has_room()) [[likely]] {
        Item& item = take_first(outlet, run_.now());
        expect_next(outlet, receiver, true);
        receiver.receive(item, run_, run_.now());
    }
    return true;
}

inline void Holder::hold_loosely(Item& item) {
    item.list = Item::held;
    item.loose = true;
    ++loose_;
}

inline void Holder::consume_quietly(Item& item, Run& run) {
    item.owner = this;
    ++entered_offset_;
    run.discard(item);
}

/// The first outlet is direct, and its receiver is full.
[[gnu::always_inline]] inline void Holder::wait_directly(Item& item, Tick now) {
    item.list = 0;
    item.ready = now;
    outlet_.ready.push_back(item);
}

[[gnu::always_inline]] inline Holder& Holder::take_next_receiver() {
    Holder& receiver = *outlet_.next_receiver;
    if (outlet_.fixed_odds) {
        outlet_.stream.next();
        outlet_.look_ahead();
    }
    return receiver;
}

[[gnu::always_inline]] inline void Holder::pass_through(Item& item, Run& run, Tick now) {
    Holder& receiver = *outlet_.next_receiver;
    if (!receiver.has_room() && outlet_.direct) {
        count_entry(item, now);
        wait_directly(item, now);
        return;
    }
    const bool is_clear = outlet_.direct || (!outlet_.fixed_odds && !run.flow().any_marked());
    if (!receiver.has_room() || !is_clear || !outlet_.ready.empty() || !run.in_hurry()) [[unlikely]] {
        enter_and_pass(item, now);
        return;
    }
    ++exited_;  // Its stay is 0, and nobody waits for room in an empty element.
    receiver.receive(item, run, now);
}

template <class Refill, class Settle>
[[gnu::always_inline]] inline void Holder::pass_and_refill(Item& item, Run& run, Tick now, Refill refill,
                                                           Settle settle) {
    // A timer may hurry only if it is alone at its instant, so no outlet is marked.
    if (!outlet_.next_receiver->has_room() || !outlet_.ready.empty() || !run.in_hurry()) [[unlikely]] {
        settle();
        if (outlet_.direct && !outlet_.next_receiver->has_room()) {
            wait_directly(item, now);
        } else {
            pass(item);
        }
        return;
    }
    Holder& receiver = take_next_receiver();
    Flow& flow = run.flow();
    count_exit(item, now);
    if (!wake_senders(flow)) {
        settle();
        receiver.receive(item, run, now);
        return;
    }
    receiver.receive(item, run, now);
    Outlet& feeder = *feeder_;
    if (flow.is_marked_alone(feeder) && feeder.direct && !feeder.ready.empty() && has_room() && run.in_hurry())
        [[likely]] {
        flow.unmark();  // It was full until now, so it has room for no other.
        refill(flow.take_first(feeder, now));
    } else {
        settle();
    }
}

}  // namespace sluice
