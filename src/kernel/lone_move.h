// The poll of an outlet that is marked alone and has nothing to decide. It is the commonest one, so it is inlined.
#pragma once

#include <sluice/holder.h>

namespace sluice {

/// An item is about to go by `link`: sees to it that the next one gets its turn.
inline void Flow::expect_next(Outlet& outlet, Link& link, bool only_room_matters) {
    if (outlet.ready.empty()) {
        return;
    }
    if (Holder& receiver = *link.to; only_room_matters && receiver.content_ + 1 >= receiver.limit_) {
        receiver.wait_for_room(link);  // A poll would find no more than this.
    } else {
        mark(outlet);
    }
}

[[gnu::always_inline]] inline bool Flow::move_alone() {
    Outlet* outlet = marked_;
    if (outlet->quiet_below != Outlet::always_quiet) [[unlikely]] {
        return false;
    }
    marked_ = nullptr;
    Item* item = outlet->ready.first();
    Link& link = outlet->only_link;
    Holder& receiver = *link.to;
    if (item == nullptr) [[unlikely]] {
        return true;
    }
    if (!receiver.has_room()) [[unlikely]] {
        receiver.wait_for_room(link);
        return true;
    }
    outlet->ready.pop_front();
    item->list = Item::unlisted;
    expect_next(*outlet, link, true);
    outlet->owner->release<false>(*item, outlet);
    receiver.receive<false>(*item);
    return true;
}

}  // namespace sluice
