// A reach that delays its inflow and changes nothing else.
#pragma once

#include "elements/water/routing.h"
#include "elements/water/unit_hydrograph.h"

namespace sluice {

class Lag : public Routing {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    void settle() override;
    double begin(double first) override;
    Flow route(Flow in) override { return ramp_to(line_.pass(in.after)); }
    [[nodiscard]] double stored() const override;

    std::optional<double> initial_outflow_;
    UnitHydrograph line_;
    UnitHydrograph line_for_means_;
};

}  // namespace sluice
