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
    Moved run_off(double flow, double lost) {
        flow_.send(flow);
        if (area_ == 0) {
            return {rain(), flow, lost, flow};
        }
        discharge_.send(flow * discharge_per_mm_);
        return {rain(), flow, lost, flow * discharge_per_mm_};
    }

private:
    void settle() override;

    Input rain_{*this, depth()};
    Output flow_{*this, depth()};
    Output discharge_{*this, {.kind = RecordKind::mean, .unit = "m3/s"}};
    double area_ = 0;
    double discharge_per_mm_ = 0;
};

}  // namespace sluice
