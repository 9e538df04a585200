// A snow pack that melts by degree-days.
#pragma once

#include "elements/water/runoff.h"

namespace sluice {

class Snow : public Runoff {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    Moved move_water() override;
    [[nodiscard]] double stored() const override { return water_; }

    Input temperature_{*this, {.kind = RecordKind::mean, .unit = "degC"}};
    Output pack_{*this, {.unit = "mm"}};
    double melt_per_degree_ = 0;  // In one step.
    double snow_below_ = 0;
    double melt_above_ = 0;
    double initial_ = 0;
    double water_ = 0;
};

}  // namespace sluice
