// Sugawara's tank model: a stack of tanks, each draining into the next and spilling to the river.
#pragma once

#include "elements/water/runoff.h"

namespace sluice {

class Tanks : public Runoff {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;

private:
    struct SideOutlet {
        double height;
        double share;  // In one step.
    };
    struct Tank {
        std::vector<SideOutlet> outlets;
        double drain = 0;
    };

    Moved move_water() override;
    [[nodiscard]] double stored() const override;

    Input pet_{*this, depth()};
    std::vector<Tank> tanks_;
    std::vector<double> first_depths_;
    std::vector<double> depths_;
};

}  // namespace sluice
