// When two spheres touch and part.
#pragma once

#include <sluice/geometry.h>

#include <optional>

namespace sluice {

/// How one centre moves as seen from the other.
struct Approach {
    Vec position;
    Vec velocity;
    Vec acceleration;

    [[nodiscard]] Vec at(double time) const { return position + (velocity + acceleration * (time / 2)) * time; }
    [[nodiscard]] Approach later(double time) const { return {at(time), velocity + acceleration * time, acceleration}; }
};

/// The first time from 0 to `span` at which the centres are `reach` apart or nearer. A graze counts.
std::optional<double> first_touch(const Approach& approach, double reach, double span);
/// The first at which they are clearly further apart than that, so that rounding cannot make one contact two.
std::optional<double> first_parting(const Approach& approach, double reach, double span);

}  // namespace sluice
