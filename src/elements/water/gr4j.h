// The daily rainfall-runoff model GR4J, of Perrin, Michel and Andréassian (2003).
#pragma once

#include "elements/water/runoff.h"
#include "elements/water/unit_hydrograph.h"

namespace sluice {

class Gr4j : public Runoff {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    Moved move_water() override;
    [[nodiscard]] double stored() const override;

    Input pet_{*this, depth()};
    double x1_ = 1;
    double x2_ = 0;
    double x3_ = 1;
    double per_x1_ = 1;
    double per_x3_ = 1;
    double first_production_ = 0;
    double first_routing_ = 0;

    // Each store is kept as its fill, from 0 to 1.
    double production_ = 0;
    double routing_ = 0;
    double routing_power_ = 0;  // routing_ to the power of 3.5
    UnitHydrograph slow_;
    UnitHydrograph quick_;
};

}  // namespace sluice
