// Senders that wait for one thing, and are called in the order of their turns.
#pragma once

#include <sluice/holder.h>

#include <vector>

namespace sluice {

/// Nobody is taken out. A call that is not needed any more only costs a poll.
class Waiters {
public:
    /// `outlet` has an item that waits.
    void add(Outlet& outlet);
    /// Marks the first as `called`, with any that its poll may show to be ahead of it after all. It passes over
    /// `polled`, which will be added again if it has to wait.
    void call_first(const Outlet* polled = nullptr);

    [[nodiscard]] bool empty() const { return heap_.empty(); }
    void clear() { heap_.clear(); }

private:
    using Turn = std::tuple<uint32_t, Tick, uint32_t>;
    struct Waiter {
        Turn turn;  // The earliest that it can be: that of its first item, by its first link.
        Outlet* outlet;

        /// Its item has gone, or another has come to the front and been added in its own turn.
        [[nodiscard]] bool is_stale() const {
            return outlet->ready.empty() || outlet->ready.first()->ready != std::get<Tick>(turn);
        }
    };

    static Turn turn_of(const Outlet& outlet, Tick ready, const Link& link);

    std::vector<Waiter> heap_;
    size_t tidy_at_ = 0;
};

}  // namespace sluice
