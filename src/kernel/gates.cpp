#include "kernel/gates.h"

#include <algorithm>

#include "kernel/blame.h"
#include "kernel/router.h"

namespace sluice {

Gate::Gate(Run& run, const Expr& condition, const Element& whose) : Watch(run), condition_(condition), whose_(whose) {
    follow(condition);
}

[[gnu::noinline]] void Gate::wait(Valves& valves) {
    if (waiting_.size() >= tidy_at_) {
        std::erase_if(waiting_, [](const Waiter& each) { return each.ticket != each.valves->ticket_; });
        std::ranges::make_heap(waiting_, std::greater(), &Waiter::turn);
        tidy_at_ = 2 * waiting_.size() + 16;
    }
    const Outlet& outlet = valves.outlet_;
    const uint32_t level = run().flow().position(*outlet.owner).level;
    waiting_.push_back({{level, outlet.ready.first()->ready, outlet.first_link->order}, &valves, ++valves.ticket_});
    std::ranges::push_heap(waiting_, std::greater(), &Waiter::turn);
    arm();
}

void Gate::refresh() {
    if (!waiting_.empty() && run_script(whose_, condition_, nullptr) == 0) {
        arm();
        return;
    }
    while (!waiting_.empty()) {
        std::ranges::pop_heap(waiting_, std::greater(), &Waiter::turn);
        const Waiter first = waiting_.back();
        waiting_.pop_back();
        if (first.ticket == first.valves->ticket_) {
            first.valves->called_ = true;  // Its poll wakes the gate again, for the next.
            run().flow().mark(first.valves->outlet_);
            return;
        }
    }
}

void Gates::add(Valves& valves, const Expr& condition, const Element& whose) {
    const Reads& reads = condition.reads();
    if (reads.item || reads.continuous || reads.topics.empty()) {
        return;
    }
    const auto [found, is_new] = index_.try_emplace(&reads, sharers_.size());
    if (is_new) {
        sharers_.push_back({condition, &whose, {}});
    }
    sharers_[found->second].valves.push_back(&valves);
}

void Gates::check(Diagnostics& /*diagnostics*/) {
    constexpr size_t fewest_sharers = 8;
    // A contest at an uneven receiver needs every rival marked at once.
    const auto can_wait_in_line = [&](const Valves& valves) {
        const Outlet& outlet = valves.outlet_;
        return valves.gate_ == nullptr && outlet.link_count != 0 && !outlet.followed &&
               std::ranges::none_of(outlet.links(),
                                    [&](const Link& link) { return run_.flow().position(*link.to).uneven; });
    };
    for (const Sharers& each : sharers_) {
        if (each.valves.size() < fewest_sharers) {
            continue;
        }
        gates_.push_back(run_.arena().make<Gate>(run_, each.condition, *each.whose));
        for (Valves* valves : each.valves) {
            if (can_wait_in_line(*valves)) {
                valves->gate_ = gates_.back();
                valves->gate_reads_ = &each.condition.reads();
            }
        }
    }
    index_ = {};
    sharers_ = {};
}

void Gates::reset() { std::ranges::for_each(gates_, &Gate::clear); }

}  // namespace sluice
