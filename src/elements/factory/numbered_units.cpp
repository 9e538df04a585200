#include "elements/factory/numbered_units.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "elements/factory/needs.h"

namespace sluice {

void NumberedUnits::reset() {
    others_.splice(others_.end(), free_);
    for (Unit& unit : units_) {
        unit.holder = nullptr;
        unit.queue.clear();
    }
    awaited_.clear();
    capacity_ = 0;
}

void NumberedUnits::grow(size_t size) {
    while (units_.size() < size) {
        units_.push_back({others_.insert(others_.end(), static_cast<int32_t>(units_.size()))});
    }
}

void NumberedUnits::set_capacity(int32_t capacity, std::vector<Share*>& displaced) {
    if (capacity > most) {
        throw RunError(fmt::format("a resource that is needed with 'same' can have at most {} units", most));
    }
    grow(static_cast<size_t>(capacity));
    for (; capacity_ < capacity; ++capacity_) {
        if (holder(capacity_) == nullptr) {
            set_free(capacity_);
        }
    }
    while (capacity_ > capacity) {
        if (holder(--capacity_) == nullptr) {
            set_unfree(capacity_);
        }
        for (const ShareQueue& queue = units_[capacity_].queue; !queue.empty();) {
            displaced.push_back(&queue.top());
            dequeue(queue.top());
            displaced.back()->unit = Share::no_unit;
        }
    }
}

int32_t NumberedUnits::wanted_by(const Share& share) const {
    const double unit = share.need->same ? share.claim->item->attribute(*share.need->note) : unset;
    return unit >= 0 && unit < capacity_ ? static_cast<int32_t>(unit) : Share::no_unit;
}

int32_t NumberedUnits::free_for(const Claim& claim, int32_t enough) const {
    int32_t count = 0;
    for (auto unit = free_.begin(); unit != free_.end() && count < enough; ++unit) {
        count += is_for(*unit, claim) ? 1 : 0;
    }
    return count;
}

int32_t NumberedUnits::held_for(const Share& share, const Claim& claim) const {
    int32_t count = 0;
    for (int32_t unit = share.unit; unit != Share::no_unit; unit = units_[unit].next) {
        count += is_for(unit, claim) ? 1 : 0;
    }
    return count;
}

Share* NumberedUnits::next_in_overtime(int32_t& unit) const {
    for (; unit < std::ssize(units_); ++unit) {
        if (holder(unit) != nullptr && !holder(unit)->need->keep) {
            return holder(unit);
        }
    }
    return nullptr;
}

void NumberedUnits::enqueue(Share& share) {
    ShareQueue& queue = units_[share.unit].queue;
    if (queue.empty()) {
        awaited_.push_back(share.unit);
    }
    queue.push(share);
}

void NumberedUnits::dequeue(Share& share) {
    ShareQueue& queue = units_[share.unit].queue;
    queue.remove(share);
    if (queue.empty()) {
        std::erase(awaited_, share.unit);
    }
}

void NumberedUnits::take(Share& share) {
    const int32_t wanted = std::exchange(share.unit, Share::no_unit);
    const auto is_mine = [&](int32_t unit) { return is_for(unit, *share.claim); };
    for (int32_t count = 0; count < share.units; ++count) {
        const int32_t unit = wanted != Share::no_unit ? wanted : *std::ranges::find_if(free_, is_mine);
        set_unfree(unit);
        units_[unit].holder = &share;
        units_[unit].next = std::exchange(share.unit, unit);
    }
}

void NumberedUnits::give_back(Share& share) {
    for (; share.unit != Share::no_unit; share.unit = units_[share.unit].next) {
        units_[share.unit].holder = nullptr;
        if (share.unit < capacity_) {
            set_free(share.unit);
        }
    }
}

void NumberedUnits::restore(Share& share) {
    for (int32_t unit = share.unit; unit != Share::no_unit; unit = units_.at(unit).next) {
        units_.at(unit).holder = &share;
    }
}

void NumberedUnits::save(Archive& archive) {
    std::vector<int32_t> free(free_.begin(), free_.end());
    std::vector<int32_t> next;
    next.reserve(units_.size());
    for (const Unit& unit : units_) {
        next.push_back(unit.holder != nullptr ? unit.next : Share::no_unit);
    }
    if (archive.loading()) {
        reset();
    }
    archive("capacity", capacity_);
    archive("free", free);
    archive("next", next);
    if (archive.loading()) {
        grow(next.size());
        const auto is_unit = [&](int32_t unit) { return unit >= 0 && unit < std::ssize(next); };
        archive.require(
            capacity_ >= 0 && capacity_ <= std::ssize(next) && std::ranges::all_of(free, is_unit) &&
                std::set(free.begin(), free.end()).size() == free.size() &&
                std::ranges::all_of(next, [&](int32_t unit) { return unit == Share::no_unit || is_unit(unit); }),
            "a resource has units that it cannot have");
        for (size_t unit = 0; unit < next.size(); ++unit) {
            units_[unit].next = next[unit];
        }
        std::ranges::for_each(free, [this](int32_t unit) { set_free(unit); });
    }
}

}  // namespace sluice
