// Items, the lists that hold them and the pool that they come from.
#pragma once

#include <sluice/arena.h>
#include <sluice/timer.h>
#include <sluice/value.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// What flows. An item is also its own timer (the end of its work, or of its patience), owned by the element that holds
/// it, so an element with a million items inside needs nothing more.
struct Item : Timer {
    static constexpr uint8_t held = 0xff;
    static constexpr uint8_t unlisted = 0xfe;

    uint8_t list = unlisted;  ///< The index of the outlet that offers it, or `held`, or `unlisted`.
    uint8_t inlet = 0;        ///< The input port by which it last entered.
    bool seen_blocked = false;
    bool loose = false;  ///< It is held, but not yet linked into the list; see `Holder::hold_loosely`.
    Tick entered = 0;
    Item* next = nullptr;
    Item* previous = nullptr;
    Tick ready = 0;  ///< When it was offered.
    Tick created = 0;
    uint64_t id = 0;
    uint32_t route = 0;  ///< One more than the index of the link drawn for it, or 0.

    /// It is held only until a carrier picks it up.
    [[nodiscard]] bool awaits_carrier() const { return list == held && route != 0; }

    /// Attributes follow the item in memory. `slot` comes from `ItemPool::attribute`.
    double& attribute(uint32_t slot) { return reinterpret_cast<double*>(this + 1)[slot]; }
    [[nodiscard]] double attribute(uint32_t slot) const { return reinterpret_cast<const double*>(this + 1)[slot]; }
};

/// A list linked through its items. An item is in one list at most.
class ItemList {
public:
    struct Iterator {
        Item* item;
        Item& operator*() const { return *item; }
        void operator++() { item = item->next; }
        bool operator==(const Iterator&) const = default;
    };

    [[nodiscard]] Iterator begin() const { return {first_}; }
    [[nodiscard]] static Iterator end() { return {nullptr}; }
    [[nodiscard]] bool empty() const { return first_ == nullptr; }
    [[nodiscard]] Item* first() const { return first_; }
    [[nodiscard]] Item* last() const { return last_; }

    /// Puts `item` behind `place`, or first if that is null.
    void insert_after(Item* place, Item& item) {
        Item*& link = place != nullptr ? place->next : first_;
        item.previous = place;
        item.next = link;
        (link != nullptr ? link->previous : last_) = &item;
        link = &item;
    }
    void push_back(Item& item) {
        item.previous = last_;
        item.next = nullptr;
        or_end(last_, &Item::next, first_) = &item;
        last_ = &item;
    }
    void remove(Item& item) {
        (item.previous != nullptr ? item.previous->next : first_) = item.next;
        (item.next != nullptr ? item.next->previous : last_) = item.previous;
    }
    void pop_front() {
        first_ = first_->next;
        or_end(first_, &Item::previous, last_) = nullptr;
    }
    void clear() { first_ = last_ = nullptr; }

private:
    /// A link of `item`, or `end` if that is null. Whether a line is empty is hard to predict, so this does not branch.
    static Item*& or_end(Item* item, Item* Item::* link, Item*& end) {
        auto inside = reinterpret_cast<uintptr_t>(item) + std::bit_cast<uintptr_t>(link);
        auto outside = reinterpret_cast<uintptr_t>(&end);
        asm("" : "+r"(inside), "+r"(outside));  // Else the compiler makes a branch of it again.
        return *reinterpret_cast<Item**>(item != nullptr ? inside : outside);
    }

    Item* first_ = nullptr;
    Item* last_ = nullptr;
};

/// The items of one Run. Memory follows the most that were alive at once.
class ItemPool {
public:
    /// The slot of an attribute, added if it is new. Only while the model loads. Elements keep their own notes on an
    /// item under names that start with `#`, which scripts cannot spell.
    uint32_t attribute(std::string_view name);
    [[nodiscard]] const std::vector<std::string>& attribute_names() const { return names_; }

    /// A new item with no attribute set. Fails the run if too many are alive.
    Item& make(Tick now) {
        if (free_ == nullptr) [[unlikely]] {
            grow();
        }
        Item& item = *free_;
        free_ = item.next;
        item.created = now;
        item.id = ++made_;
        ++alive_;
        return item;
    }

    /// Whether `make` has an item at hand.
    [[nodiscard]] bool has_spare() const { return free_ != nullptr; }

    void clear_attributes(Item& item) const {
        for (uint32_t slot = slots_; slot != 0; --slot) {
            item.attribute(slot - 1) = unset;
        }
    }
    /// The item must be in no list, its timer idle and its attributes cleared.
    void release(Item& item) {
        item.next = free_;
        free_ = &item;
        --alive_;
    }

    [[nodiscard]] uint64_t made() const { return made_; }
    void set_made(uint64_t count) { made_ = count; }
    [[nodiscard]] size_t alive() const { return alive_; }
    void set_limit(size_t items) { limit_ = items; }
    /// The items that are `loose`, in the order in which their timers were set. It looks at the whole pool.
    [[nodiscard]] std::vector<Item*> loose_items() const;
    /// Frees every item and counts from 1 again.
    void reset();

private:
    struct Block {
        char* memory;
        size_t count;
    };

    [[gnu::cold]] void grow();
    [[nodiscard]] size_t stride() const { return sizeof(Item) + slots_ * sizeof(double); }

    Item* free_ = nullptr;
    uint64_t made_ = 0;
    size_t alive_ = 0;
    uint32_t slots_ = 0;
    size_t limit_ = 0;
    size_t blocks_used_ = 0;
    std::vector<Block> blocks_;
    std::vector<std::string> names_;
    Arena arena_;
};

}  // namespace sluice
