// A reach in which the flow at each place follows from the depth there.
#pragma once

#include "elements/water/channel.h"
#include "elements/water/routing.h"

namespace sluice {

class KinematicWave : public Routing {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    double begin(double first) override;
    Flow route(Flow in) override;
    [[nodiscard]] double stored() const override;

    Channel channel_;
    double cell_length_ = 1;
    std::optional<double> initial_outflow_;
    std::vector<double> areas_;
};

}  // namespace sluice
