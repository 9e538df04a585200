// The equations of GR4J.
#pragma once

#include <span>

#include "elements/water/unit_hydrograph.h"

namespace sluice {

struct Gr4jStores {
    double x1 = 1;
    double x2 = 0;
    double x3 = 1;

    // Each store is kept as its fill, from 0 to 1.
    double production = 0;
    double routing = 0;
    double routing_power = 0;  ///< `routing` to the power of 3.5.
    UnitHydrograph slow;
    UnitHydrograph quick;

    /// Runs a day for each of `rain`, at most `Stepped::longest_batch`. All is in mm.
    void run(std::span<const double> rain, const double* pet, double* flow, double* lost);
    [[nodiscard]] double stored() const { return production * x1 + routing * x3 + slow.stored() + quick.stored(); }
};

}  // namespace sluice
