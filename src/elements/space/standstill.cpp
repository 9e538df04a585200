#include "elements/space/standstill.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "elements/space/mover.h"

namespace sluice {
namespace {

/// Gathers all that a mover waits for, directly or not. It stands for good if none of them can go on.
class Standstill {
public:
    explicit Standstill(const std::deque<Fleet>& fleets) : fleets_(fleets) {}

    void check(Mover& mover) {
        add(mover);
        for (size_t index = 0; index < members_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
            if (!waits(*members_[index])) {
                return;
            }
        }
        RunError error(fmt::format("deadlock: {} waits to unload at {}, which has no room until an item is picked up",
                                   mover.name(), mover.blocked_at()->name()),
                       "have another mover take items away from there");
        for (const Holder* member : members_) {
            error.elements.emplace_back(member->name());
        }
        throw error;
    }

private:
    void add(Holder& holder) {
        if (seen_.insert(&holder).second) {
            members_.push_back(&holder);
        }
    }

    bool waits(Holder& holder) {
        if (const auto* mover = dynamic_cast<Mover*>(&holder)) {
            if (mover->blocked_at() != nullptr) {
                add(*mover->blocked_at());
            }
            return mover->blocked_at() != nullptr;
        }
        bool stuck = holder.jammed() && !holder.capacity_varies() && holder.content() != 0;
        if (stuck) {
            holder.each_item([&](Item& item) { stuck = stuck && waits(item, holder); });
        }
        return stuck;
    }

    bool waits(const Item& item, Holder& holder) {
        if (item.awaits_carrier()) {
            return waits_for_a_fleet(item);
        }
        if (item.list >= holder.outlet_count()) {
            return !holder.may_free_place();
        }
        const Outlet& outlet = holder.outlet(item.list);
        for (const Link& link : outlet.links()) {
            add(*link.to);
        }
        return outlet.link_count != 0 && !outlet.drops && !item.pending();
    }

    /// False if a mover has already set off for it.
    bool waits_for_a_fleet(const Item& item) {
        const auto fleet = std::ranges::find_if(fleets_, [&](const Fleet& each) {
            return std::ranges::find(each.line(), &item, &Errand::item) != each.line().end();
        });
        if (fleet == fleets_.end()) {
            return false;
        }
        for (Mover* mover : fleet->members()) {
            add(*mover);
        }
        return true;
    }

    const std::deque<Fleet>& fleets_;
    std::vector<Holder*> members_;
    std::unordered_set<const Holder*> seen_;
};

}  // namespace

void check_standstill(Mover& mover, const std::deque<Fleet>& fleets) { Standstill(fleets).check(mover); }

}  // namespace sluice
