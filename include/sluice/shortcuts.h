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

[[gnu::always_inline]] inline Item* Flow::take_alone(Outlet& outlet, Holder& receiver, Tick now) {
    marked_ = nullptr;
    Item* item = outlet.ready.first();
    if (item == nullptr || !receiver.has_room()) [[unlikely]] {
        return nullptr;
    }
    outlet.ready.pop_front();
    item->list = Item::unlisted;
    expect_next(outlet, receiver, true);
    outlet.owner->release<false>(*item, &outlet, *this, now);
    return item;
}

[[gnu::always_inline]] inline bool Flow::move_alone() {
    Outlet& outlet = *marked_;
    if (!outlet.direct) [[unlikely]] {
        return false;
    }
    Holder& receiver = *outlet.next_receiver;
    if (Item* item = take_alone(outlet, receiver, run_.now())) {
        receiver.receive(*item, run_, run_.now());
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
    const bool is_clear = receiver.has_room() && content_ == 0 && waiting_ == nullptr && !outlet_.fixed_odds &&
                          (feeder_ == nullptr || feeder_->ready.empty()) &&
                          (outlet_.sole || !run.flow().any_marked());
    if (!is_clear || most_ == 0 || !run.may_hurry()) [[unlikely]] {
        enter_and_pass(item, now);
        return;
    }
    ++exited_;  // Its stay is 0.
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
    if (flow.is_marked_alone(feeder) && feeder.direct && quiet_ && run.in_hurry()) [[likely]] {
        if (Item* next = flow.take_alone(feeder, *this, now)) [[likely]] {
            refill(*next);
            return;
        }
    }
    settle();
}

}  // namespace sluice
