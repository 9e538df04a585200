// The base of elements that turn rain into flow. They work in mm over their catchment.
#pragma once

#include "elements/water/water_element.h"

namespace sluice {

class Runoff : public WaterElement {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;

protected:
    static RecordFormat depth() { return {.kind = RecordKind::total, .unit = "mm"}; }

    [[nodiscard]] double rain() const { return rain_.value(); }
    /// Ends a step in which `flow` ran off and `lost` left in other ways.
    Moved run_off(double flow, double lost);
    /// The same for a batch of steps, which it adds to the balance.
    void run_off(std::span<const double> flows, const double* lost);
    [[nodiscard]] const double* batch_of_rain() const { return rain_.batch(); }

private:
    void settle() override;

    Input rain_{*this, depth()};
    Output flow_{*this, depth()};
    Output discharge_{*this, {.kind = RecordKind::mean, .unit = "m3/s"}};
    double area_ = 0;
    double outflow_per_mm_ = 1;
    std::vector<Moved> steps_;
};

}  // namespace sluice
