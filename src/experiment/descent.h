// From a point to the best one near it.
#pragma once

#include "experiment/trials.h"

namespace sluice {

enum class Descent : uint8_t {
    modelled,  ///< By local models of the results (Powell's BOBYQA, or COBYLA with limits), in few trials.
    simplex,   ///< By comparisons alone (Nelder and Mead), which kinks and failed trials do not mislead.
};

/// Continuous factors move by NLopt, and the others from level to level. `spread` is a typical difference in cost.
/// Throws Stop when the log does.
Verdict descend(TrialLog& log, const Workforce& crew, const Verdict& start, Descent method, double spread);

}  // namespace sluice
