// Looking for the best point in a whole space.
#pragma once

#include "experiment/trials.h"

namespace sluice {

/// Tries every point if the budget allows. Otherwise it samples the space, and descends from good points that lie far
/// apart until two descents agree on the best. Gives false if the budget or a cancel ended it first.
bool search(SearchSpace& space, TrialLog& log, const Workforce& crew, uint64_t seed);

}  // namespace sluice
