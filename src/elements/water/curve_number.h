// The SCS curve number method, with the SCS unit hydrograph.
#pragma once

#include "elements/water/runoff.h"
#include "elements/water/unit_hydrograph.h"

namespace sluice {

class CurveNumber : public Runoff {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    Moved move_water() override;
    [[nodiscard]] double stored() const override { return hydrograph_.stored(); }
    [[nodiscard]] double excess_of(double storm) const;

    double retention_ = 0;
    double abstraction_ = 0;
    double dry_steps_needed_ = 0;

    double storm_ = 0;
    double dry_steps_ = 0;
    UnitHydrograph hydrograph_;
};

}  // namespace sluice
