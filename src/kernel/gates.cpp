#include "kernel/gates.h"

#include <algorithm>

#include "kernel/blame.h"
#include "kernel/router.h"

namespace sluice {

Gate::Gate(Run& run, const Expr& condition, const Element& whose) : Watch(run), condition_(condition), whose_(whose) {
    follow(condition);
}

void Gate::refresh() {
    if (!waiting_.empty() && run_script(whose_, condition_, nullptr) == 0) {
        arm();
        return;
    }
    waiting_.call_first();  // Its poll wakes the gate again, for the next.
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
