// Kimura's storage function: a catchment as one store that holds k q^p when it gives the flow q.
#pragma once

#include "elements/water/runoff.h"
#include "elements/water/unit_hydrograph.h"

namespace sluice {

class StorageFunction : public Runoff {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    Moved move_water() override;
    [[nodiscard]] double stored() const override { return storage_ + lag_.stored(); }
    [[nodiscard]] double flow_at(double storage) const;
    void drain(double intensity);

    double k_ = 1;
    double p_ = 1;
    double hours_ = 1;  // In a step.
    double first_ratio_ = 1;
    double saturation_ = 0;
    double baseflow_ = 0;
    double initial_flow_ = 0;

    double storage_ = 0;
    double rain_so_far_ = 0;
    UnitHydrograph lag_;
};

}  // namespace sluice
