// Which scenarios a sweep runs.
#pragma once

#include "experiment/plan.h"

namespace sluice {

/// Each row of the table, if there is one, with each point of the grid or the hypercube. The last factor changes
/// fastest.
std::vector<Scenario> list_scenarios(const Model& model, const Experiment& experiment, const ExperimentPlan& plan,
                                     uint64_t seed);
/// Reads `Experiment::baseline`.
size_t find_baseline(std::span<const Scenario> scenarios, const std::string& text);

}  // namespace sluice
