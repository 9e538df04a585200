// A heap from which any entry can be removed.
#pragma once

#include <cstddef>
#include <vector>

namespace sluice {

/// `Before()(a, b)` is a total order. An entry keeps its own `position`, so it is in one heap at most.
template <class T, class Before>
class Heap {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] size_t size() const { return entries_.size(); }
    [[nodiscard]] T& top() const { return *entries_.front(); }
    /// In no particular order.
    [[nodiscard]] const std::vector<T*>& entries() const { return entries_; }
    void clear() { entries_.clear(); }

    void push(T& entry) {
        entries_.push_back(&entry);
        rise(entry, entries_.size() - 1);
    }

    void remove(const T& entry) {
        T& last = *entries_.back();
        entries_.pop_back();
        if (&last != &entry) {
            rise(last, sink(last, entry.position));
        }
    }

    /// Whether `found` holds for one of the entries that are `early`. Whatever comes before an early entry is early.
    template <class Early, class Found>
    [[nodiscard]] bool any(const Early& early, const Found& found, size_t from = 0) const {
        return from < entries_.size() && early(*entries_[from]) &&
               (found(*entries_[from]) || any(early, found, 2 * from + 1) || any(early, found, 2 * from + 2));
    }

    /// Visits the top, and then the entries just below each one for which `visit` gives true.
    template <class Visit>
    void descend(const Visit& visit, size_t from = 0) const {
        if (from < entries_.size() && visit(*entries_[from])) {
            descend(visit, 2 * from + 1);
            descend(visit, 2 * from + 2);
        }
    }

private:
    void put(T& entry, size_t position) {
        entries_[position] = &entry;
        entry.position = static_cast<decltype(entry.position)>(position);
    }

    void rise(T& entry, size_t hole) {
        for (; hole != 0 && Before()(entry, *entries_[(hole - 1) / 2]); hole = (hole - 1) / 2) {
            put(*entries_[(hole - 1) / 2], hole);
        }
        put(entry, hole);
    }

    size_t sink(const T& entry, size_t hole) {
        for (size_t child = 2 * hole + 1; child < entries_.size(); hole = child, child = 2 * hole + 1) {
            child += child + 1 < entries_.size() && Before()(*entries_[child + 1], *entries_[child]) ? 1 : 0;
            if (!Before()(*entries_[child], entry)) {
                break;
            }
            put(*entries_[child], hole);
        }
        return hole;
    }

    std::vector<T*> entries_;
};

}  // namespace sluice
