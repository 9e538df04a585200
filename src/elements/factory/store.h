// Reusable records that items and snapshots refer to by number.
#pragma once

#include <sluice/archive.h>
#include <sluice/arena.h>
#include <sluice/item.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

namespace sluice {

/// Records stay where they are. `T` has an `index` and an `in_use` flag, which the store sets.
template <class T>
class Store {
public:
    /// The record keeps what its last user left in it.
    T& take() {
        if (spare_.empty()) {
            spare_.push_back(&at(issued_++));
        }
        T* record = spare_.back();
        spare_.pop_back();
        record->in_use = true;
        return *record;
    }
    void give_back(T& record) {
        record.in_use = false;
        spare_.push_back(&record);
    }
    /// It is made if need be, since a snapshot may refer to a record before it lists it.
    T& at(size_t index) {
        while (index >= records_.size()) [[unlikely]] {
            records_.push_back(arena_->make<T>());
            records_.back()->index = static_cast<uint32_t>(records_.size() - 1);
        }
        return *records_[index];
    }

    /// The record that an item's attribute refers to, or null.
    T* noted(const Item& item, uint32_t slot) const {
        const double index = item.attribute(slot);
        return std::isnan(index) ? nullptr : records_[static_cast<uint32_t>(index)];
    }
    /// For a snapshot: the same, but null unless it is a record in use.
    T* find(const Item& item, uint32_t slot) const {
        const double index = item.attribute(slot);
        T* record = index >= 0 && index < static_cast<double>(records_.size()) ? noted(item, slot) : nullptr;
        return record != nullptr && record->in_use ? record : nullptr;
    }
    static void note(Item& item, uint32_t slot, const T* record) {
        item.attribute(slot) = record != nullptr ? record->index : unset;
    }

    [[nodiscard]] size_t size() const { return records_.size(); }
    template <class Visit>
    void each(Visit visit) const {
        for (T* record : records_) {
            if (record->in_use) {
                visit(*record);
            }
        }
    }

    void reset(Arena& arena) {
        arena_ = &arena;
        each([](T& record) { record.in_use = false; });
        spare_.clear();
        issued_ = 0;
    }

    /// `fields` lists those of one record.
    template <class Fields>
    void save(Archive& archive, std::string_view name, Fields fields) {
        std::vector<T*> used;
        each([&](T& record) { used.push_back(&record); });
        archive.sequence(name, used, [&](T*& record) {
            save_reference(archive, "index", record);
            archive.require(record != nullptr && record->in_use != archive.loading(),
                            "a record is missing or repeated");
            record->in_use = true;
            fields(*record);
        });
        archive.enter("store", 0);
        archive.sequence(name, spare_, [&](T*& record) { save_reference(archive, "index", record); });
        archive.leave();
        issued_ = used.size() + spare_.size();
        const auto is_issued = [this](const T* record) { return record != nullptr && record->index < issued_; };
        archive.require(std::ranges::all_of(used, is_issued) && std::ranges::all_of(spare_, is_issued) &&
                            std::ranges::none_of(spare_, &T::in_use) &&
                            std::set(spare_.begin(), spare_.end()).size() == spare_.size(),
                        "the records in use and the spare ones do not add up");
    }
    void save_reference(Archive& archive, std::string_view name, T*& record) {
        int64_t index = record != nullptr ? int64_t{record->index} : -1;
        archive(name, index);
        archive.require(index < 0 || static_cast<size_t>(index) < archive.most_entries(),
                        "a record's number is too high");
        record = index < 0 ? nullptr : &at(static_cast<size_t>(index));
    }

private:
    std::vector<T*> records_;
    std::vector<T*> spare_;
    size_t issued_ = 0;
    Arena* arena_ = nullptr;
};

}  // namespace sluice
