// What the text and the web page both say of an experiment.
#pragma once

#include <sluice/experiment_report.h>

#include "report/text_table.h"

namespace sluice {

std::string goal_of(const Experiment& experiment);
/// Its name if it has one, and else its parameters.
std::string label_of(const Scenario& scenario);
std::string value_of(const Assignment& parameter);
/// Whether the interval leaves out 0.
bool is_clear(Estimate difference);
/// `+1.2 ± 0.3`.
std::string format_difference(Estimate difference);
/// `best`, `baseline`, `failed` and so on.
std::string remark_on(const Sweep& sweep, size_t scenario);
/// Which scenario is best and which cannot be told from it. Empty if the sweep has no goal.
std::string conclusion_of(const Sweep& sweep);
/// `12 scenarios, 10 replications each, seed 1`.
std::string extent_of(const Model& model, const Sweep& sweep);
/// `10 replications of 480 min, seed 1`.
std::string extent_of(const Model& model, const Outcome& outcome);

/// How the search went and how the winner was measured, a sentence each.
std::vector<std::string> account_of(const Optimum& optimum);
std::vector<std::string> warnings_of(const Optimum& optimum);
std::vector<std::string> warnings_of(const Sweep& sweep);

std::string extent_of(const DistributionFit& fit);
std::string conclusion_of(const DistributionFit& fit);
std::vector<TextRow> table_of(const DistributionFit& fit);
std::string extent_of(const ArrivalFit& fit);

}  // namespace sluice
