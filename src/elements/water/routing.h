// The base of elements that carry a flow downstream.
#pragma once

#include "elements/water/water_element.h"

namespace sluice {

/// The step at 0 sends the initial state, and each later one routes the interval that ends at its time. An inflow of
/// totals or means is read as its mean over that interval, so no volume is lost.
class Routing : public WaterElement {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

protected:
    /// Over one step: at its start, on average, and at its end.
    struct Flow {
        double before;
        double mean;
        double after;
    };

    /// Sets the state for the first inflow, and gives the first outflow.
    virtual double begin(double inflow) = 0;
    /// Gives the outflow.
    virtual Flow route(Flow inflow) = 0;
    void adapt() override;
    void settle() override;

    /// An outflow that changes evenly from the last one to `after`.
    [[nodiscard]] Flow ramp_to(double after) const { return {last_outflow_, (last_outflow_ + after) / 2, after}; }
    [[nodiscard]] double last_inflow() const { return last_inflow_; }
    [[nodiscard]] double last_outflow() const { return last_outflow_; }
    [[nodiscard]] bool reads_means() const { return reads_means_; }

    Input inflow{*this};
    Output outflow{*this};
    /// The volume of a flow of 1 during one step.
    double step_volume = 1;

private:
    Moved move_water() final;

    bool reads_means_ = false;
    double last_inflow_ = undefined;
    double last_outflow_ = 0;
};

}  // namespace sluice
