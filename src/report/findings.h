// What stands out in an Outcome.
#pragma once

#include <sluice/element_type.h>
#include <sluice/outcome.h>

#include <vector>

namespace sluice {

using Owners = std::vector<const Outcome::Owner*>;

/// Items that an element refused, or whose patience ran out there.
struct Loss {
    const Outcome::Owner* owner;
    std::string_view how;  ///< The result's name.
    Estimate items;
};

/// Each list has the most notable first; ties keep the order of the file.
struct Findings {
    explicit Findings(const Outcome& outcome);

    Owners sinks;    ///< By throughput.
    Owners workers;  ///< By utilization.
    Owners queues;   ///< Those that grow, then by mean content. A source counts if it has a backlog.
    const Outcome::Owner* bottleneck = nullptr;  ///< The first of `workers`, if it did any work.
    std::vector<Loss> losses;
    double created = 0;
};

/// NaN if the owner has no such result.
double mean_of(const Outcome& outcome, const Outcome::Owner& owner, std::string_view name);

/// Whether items pile up in it for as long as the run lasts, so that its means depend on the run's length.
bool grows_without_bound(const Outcome& outcome, const Outcome::Owner& owner);

}  // namespace sluice
