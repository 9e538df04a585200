#include "report/findings.h"

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

template <class Score>
void rank(Owners& owners, Score score) {
    std::vector<std::pair<double, const Outcome::Owner*>> scored;
    scored.reserve(owners.size());
    for (const Outcome::Owner* owner : owners) {
        const double value = score(*owner);
        scored.emplace_back(std::isnan(value) ? INFINITY : -value, owner);
    }
    std::sort(scored.begin(), scored.end());
    for (size_t i = 0; i < owners.size(); ++i) owners[i] = scored[i].second;
}

/// A source that pauses holds one item, which is its supply and not a backlog.
bool has_backlog(const Outcome& outcome, const Outcome::Owner& owner) {
    return owner.type->traits.creates_items && mean_of(outcome, owner, "content.max") > 1 &&
           mean_of(outcome, owner, "content.mean") > 0;
}

}  // namespace

double mean_of(const Outcome& outcome, const Outcome::Owner& owner, std::string_view name) {
    const auto found = outcome.find(owner, name);
    return found ? found->mean : NAN;
}

bool grows_without_bound(const Outcome& outcome, const Outcome::Owner& owner) {
    if (owner.type == nullptr || owner.bounded) return false;
    if (!owner.type->traits.buffers && !owner.type->traits.creates_items) return false;
    const auto mean = [&](std::string_view name) { return mean_of(outcome, owner, name); };
    const double gain = mean("entered") - mean("exited");
    const double last = mean("content.final");
    // It gained more than chance explains; it ended near its peak; and the gain was spread over the run, which puts
    // the last content about half of the gain above the mean.
    return gain >= std::max(8.0, std::sqrt(mean("entered"))) && last >= 0.75 * mean("content.max") &&
           last - mean("content.mean") >= 0.25 * gain;
}

Findings::Findings(const Outcome& outcome) {
    for (const Outcome::Owner& owner : outcome.owners) {
        if (owner.type == nullptr) continue;
        const Traits& traits = owner.type->traits;
        if (traits.ends_items) sinks.push_back(&owner);
        if (traits.works) workers.push_back(&owner);
        if (traits.buffers || has_backlog(outcome, owner)) queues.push_back(&owner);
        if (const auto made = outcome.find(owner, "created")) created += made->mean;
        for (const std::string_view how : {"refused", "reneged"}) {
            const auto items = outcome.find(owner, how);
            if (items && items->mean > 0) losses.push_back({&owner, how, *items});
        }
    }
    rank(sinks, [&](const auto& owner) { return mean_of(outcome, owner, "throughput"); });
    rank(workers, [&](const auto& owner) { return mean_of(outcome, owner, "utilization"); });
    if (!workers.empty() && mean_of(outcome, *workers[0], "utilization") > 0) bottleneck = workers[0];
    rank(queues, [&](const auto& owner) {
        return mean_of(outcome, owner, "content.mean") + (grows_without_bound(outcome, owner) ? 1e12 : 0);
    });
    std::ranges::stable_sort(losses, std::greater(), [](const Loss& loss) { return loss.items.mean; });
}

}  // namespace sluice
