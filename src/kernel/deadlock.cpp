#include "kernel/deadlock.h"

#include <fmt/format.h>

#include "kernel/router.h"

namespace sluice {

bool Deadlock::is_stuck(Holder& holder) const {
    return holder.content() != 0 && holder.jammed() && (final_ || !holder.capacity_varies()) &&
           !holder.may_free_place();
}

bool Deadlock::may_take(const Link& link, Item& item) const {
    if (item.route != 0) {
        return &link == link.from->first_link + (item.route - 1);
    }
    return final_ ? !Router::is_shut(link, item) : !Router::is_barred(link, item);
}

/// Gives false if one of its items has a way out, or has nowhere to wait for.
bool Deadlock::add_targets(Holder& holder) {
    Holder* waits_for = nullptr;
    for (size_t index = 0; index < holder.outlet_count(); ++index) {
        const Outlet& outlet = holder.outlet(index);
        for (Item& item : outlet.ready) {
            for (const Link& link : outlet.links()) {
                if (!may_take(link, item)) {
                    continue;
                }
                if (outlet.drops || !is_stuck(*link.to)) {
                    return false;
                }
                waits_for = link.to;
                if (flow_.first_visit(*link.to)) {
                    members_.push_back(link.to);
                }
            }
            if (!outlet.overtake || !outlet.item_decides) {
                break;
            }
        }
    }
    waits_for_.push_back(waits_for);
    return waits_for != nullptr;
}

void Deadlock::check(Holder& start) {
    if (!is_stuck(start)) {
        return;
    }
    flow_.begin_search();
    flow_.first_visit(start);
    members_.push_back(&start);
    for (size_t index = 0; index < members_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
        if (!add_targets(*members_[index])) {
            return;
        }
    }
    fail();
}

void Deadlock::fail() const {
    constexpr size_t most_shown = 12;
    std::string waits;
    for (size_t index = 0; index < std::min(members_.size(), most_shown); ++index) {
        waits += fmt::format("{}{} waits for {}", index == 0 ? "" : ", ", members_[index]->name(),
                             waits_for_[index]->name());
    }
    RunError error(fmt::format("deadlock: {}{}; each is full, and items never swap places", waits,
                               members_.size() > most_shown ? ", and so on" : ""),
                   "add a queue with room to the loop, or use a valve to let fewer items into it");
    for (const Holder* member : members_) {
        error.elements.emplace_back(member->name());
    }
    throw error;
}

}  // namespace sluice
