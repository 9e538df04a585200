#include "kernel/waiters.h"

#include <algorithm>

namespace sluice {

Waiters::Turn Waiters::turn_of(const Outlet& outlet, Tick ready, const Link& link) {
    return {outlet.owner->run().flow().position(*outlet.owner).level, ready, link.order};
}

[[gnu::noinline]] void Waiters::add(Outlet& outlet) {
    if (heap_.size() >= tidy_at_) {
        std::erase_if(heap_, std::mem_fn(&Waiter::is_stale));
        std::ranges::sort(heap_, {}, &Waiter::turn);  // Which leaves it a heap.
        heap_.erase(std::ranges::unique(heap_, {}, &Waiter::turn).begin(), heap_.end());
        tidy_at_ = 2 * heap_.size() + 16;
    }
    heap_.push_back({turn_of(outlet, outlet.ready.first()->ready, *outlet.first_link), &outlet});
    std::ranges::push_heap(heap_, std::greater(), &Waiter::turn);
}

[[gnu::noinline]] void Waiters::call_first(const Outlet* polled) {
    std::optional<Turn> latest;
    for (; !heap_.empty() && (!latest || heap_.front().turn <= *latest); heap_.pop_back()) {
        std::ranges::pop_heap(heap_, std::greater(), &Waiter::turn);
        Outlet& outlet = *heap_.back().outlet;
        if (heap_.back().is_stale() || &outlet == polled) {
            continue;
        }
        outlet.called = true;
        outlet.owner->run().flow().mark(outlet);
        if (!latest) {
            const bool any_item = outlet.overtake && outlet.item_decides;
            latest = turn_of(outlet, any_item ? never : outlet.ready.first()->ready, outlet.links().back());
        }
    }
}

}  // namespace sluice
