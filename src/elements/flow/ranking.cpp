#include "elements/flow/ranking.h"

#include <sluice/run.h>

#include <cmath>

namespace sluice {

Ranking::Ranking(Run& run, QueueOrder order, uint64_t stream_key)
    : order_(order), priority_slot_(run.items().attribute("#priority")) {
    if (order == QueueOrder::random) {
        member_slot_ = run.items().attribute("#member");
        run.add_stream(stream_, stream_key);
    }
}

Ranking::Band& Ranking::band_of(double priority, Item*& ahead) {
    auto band = bands_.lower_bound(priority);
    ahead = band == bands_.begin() ? nullptr : std::prev(band)->second.last;
    if (band == bands_.end() || band->first != priority) {
        if (spare_.empty()) {
            return bands_.emplace_hint(band, priority, Band{nullptr, std::pmr::vector<Item*>(&memory_)})->second;
        }
        spare_.key() = priority;
        spare_.mapped().last = nullptr;
        band = bands_.insert(band, std::move(spare_));
    }
    return band->second;
}

Item* Ranking::add(Item& item, double priority) {
    item.attribute(priority_slot_) = priority;
    item.previous = nullptr;  // It may pass through unlisted, and `remove` must not find an earlier neighbour.
    Item* place = nullptr;
    Band& band = band_of(priority, place);
    if (order_ == QueueOrder::fifo && band.last != nullptr) {
        place = band.last;
    } else if (order_ == QueueOrder::random) {
        // Every order of the band stays equally likely, so its head is always a fair pick.
        const size_t size = band.members.size();
        const size_t drawn = stream_.below(size + 1);
        place = drawn == size ? place : band.members[drawn];
        item.attribute(member_slot_) = static_cast<double>(size);
        band.members.push_back(&item);
    }
    if (band.last == nullptr || band.last == place) {
        band.last = &item;
    }
    return place;
}

void Ranking::remove(Item& item) {
    const double priority = std::exchange(item.attribute(priority_slot_), unset);
    if (std::isnan(priority)) {
        return;
    }
    const auto found = bands_.begin()->first == priority ? bands_.begin() : bands_.find(priority);
    Band& band = found->second;
    if (order_ == QueueOrder::random) {
        band.members.back()->attribute(member_slot_) = item.attribute(member_slot_);
        band.members[static_cast<size_t>(item.attribute(member_slot_))] = band.members.back();
        band.members.pop_back();
    }
    if (band.last != &item) {
        return;
    }
    if (item.previous != nullptr && item.previous->attribute(priority_slot_) == priority) {
        band.last = item.previous;
    } else {
        spare_ = bands_.extract(found);
    }
}

Rank Ranking::take(Item& item) {
    Rank rank{.ranked = !std::isnan(item.attribute(priority_slot_)), .priority = item.attribute(priority_slot_)};
    if (order_ != QueueOrder::fifo) {
        rank.tie = 1 + (order_ == QueueOrder::lifo ? item.entered : static_cast<int64_t>(stream_.next() >> 2));
    }
    remove(item);
    return rank.ranked ? rank : Rank();
}

void Ranking::rebuild(const ItemList& list) {
    bands_.clear();
    size_t size = 0;
    for ([[maybe_unused]] const Item& item : list) {
        ++size;
    }
    size_t places = 0;
    for (Item& item : list) {
        const double above = item.previous != nullptr ? item.previous->attribute(priority_slot_) : INFINITY;
        if (!(item.attribute(priority_slot_) <= above)) {
            refuse_snapshot("a queue is out of order");
        }
        Item* ahead = nullptr;
        Band& band = band_of(item.attribute(priority_slot_), ahead);
        band.last = &item;
        if (order_ == QueueOrder::random) {
            const double saved = item.attribute(member_slot_);
            const size_t member = saved >= 0 && saved < static_cast<double>(size) ? static_cast<size_t>(saved) : size;
            const size_t grown = std::max(band.members.size(), member + 1);
            places += grown - band.members.size();
            band.members.resize(grown);
            if (places > size || band.members[member] != nullptr) {
                refuse_snapshot("a queue is out of order");
            }
            band.members[member] = &item;
        }
    }
}

}  // namespace sluice
