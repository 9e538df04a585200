// Reusable records that items and snapshots refer to by number.
#pragma once

#include <sluice/archive.h>
#include <sluice/arena.h>
#include <sluice/item.h>

#include <cmath>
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
    static void note(Item& item, uint32_t slot, const T* record) {
        item.attribute(slot) = record != nullptr ? record->index : unset;
    }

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
            record->in_use = true;
            fields(*record);
        });
        archive.enter("store", 0);
        archive.sequence(name, spare_, [&](T*& record) { save_reference(archive, "index", record); });
        archive.leave();
        issued_ = used.size() + spare_.size();
    }
    void save_reference(Archive& archive, std::string_view name, T*& record) {
        int64_t index = record != nullptr ? int64_t{record->index} : -1;
        archive(name, index);
        archive.require(index < most_records, "a record's number is too high");
        record = index < 0 ? nullptr : &at(static_cast<size_t>(index));
    }

private:
    static constexpr int64_t most_records = 100'000'000;

    std::vector<T*> records_;
    std::vector<T*> spare_;
    size_t issued_ = 0;
    Arena* arena_ = nullptr;
};

}  // namespace sluice
