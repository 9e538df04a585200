// Finds declarations by name, in a model that may have millions.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace sluice {

/// A list of entries with a `name`, hashed by open addressing, so that an entry costs no allocation of its own.
template <class T>
class NameTable {
public:
    [[nodiscard]] std::span<const T> all() const { return entries_; }

    [[nodiscard]] const T* find(std::string_view name) const {
        if (slots_.empty()) {
            return nullptr;
        }
        const uint32_t hash = hash_of(name);
        for (size_t at = hash;; ++at) {
            const Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.position == 0) {
                return nullptr;
            }
            if (slot.hash == hash && entries_[slot.position - 1].name == name) {
                return &entries_[slot.position - 1];
            }
        }
    }

    /// For prefetching: the slot where `find(name)` starts, and the entry in a slot, which is likely the one sought.
    [[nodiscard]] const void* first_slot(std::string_view name) const {
        return &slots_[hash_of(name) & (slots_.size() - 1)];
    }
    [[nodiscard]] const T* entry_in(const void* slot) const {
        const uint32_t position = static_cast<const Slot*>(slot)->position;
        return position != 0 ? &entries_[position - 1] : nullptr;
    }

    /// Its name must be new.
    void add(const T& entry) {
        if (2 * (entries_.size() + 1) > slots_.size()) {
            reserve(std::max<size_t>(entries_.size(), 1));
        }
        entries_.push_back(entry);
        insert({hash_of(entry.name), static_cast<uint32_t>(entries_.size())});
    }

    void reserve(size_t more) {
        entries_.reserve(entries_.size() + more);
        std::vector<Slot> old(std::bit_ceil(2 * (entries_.size() + more)));
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.position != 0) {
                insert(slot);
            }
        }
    }

private:
    struct Slot {
        uint32_t hash = 0;
        uint32_t position = 0;  // From 1; 0 for a free slot.
    };

    static uint32_t hash_of(std::string_view name) {
        return static_cast<uint32_t>(std::hash<std::string_view>()(name));
    }

    void insert(Slot slot) {
        size_t at = slot.hash;
        while (slots_[at & (slots_.size() - 1)].position != 0) {
            ++at;
        }
        slots_[at & (slots_.size() - 1)] = slot;
    }

    std::vector<T> entries_;
    std::vector<Slot> slots_;
};

}  // namespace sluice
