#include "elements/water/kinematic_wave.h"

#include <algorithm>
#include <numeric>

namespace sluice {

ElementType KinematicWave::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Routing::declare();
    type.name = "kinematic_wave";
    type.help = "A steep reach in m3/s, where higher flows travel faster.";
    type.add_properties(Channel::properties());
    type.add_properties({
        {"cells", number, "The parts that it is computed in. More keep a wave sharper.", "50"},
        {.name = "initial_outflow",
         .kind = number,
         .help = "The flow all along it at the start. By default, the first inflow.",
         .unit = "m3/s",
         .min = 0},
    });
    return type;
}

void KinematicWave::configure(const Setup& setup) {
    Routing::configure(setup);
    inflow.format.unit = "m3/s";
    inflow.least = 0;
    channel_ = Channel::read(setup);
    areas_.resize(count_in(setup["cells"], 10'000));
    cell_length_ = channel_.length / static_cast<double>(areas_.size());
    if (setup["initial_outflow"].given()) {
        initial_outflow_ = setup["initial_outflow"].number();
    }
    keep("areas", areas_);
}

void KinematicWave::reset() {
    Routing::reset();
    std::ranges::fill(areas_, 0);
}

double KinematicWave::begin(double first) {
    const double flow = initial_outflow_.value_or(first);
    std::ranges::fill(areas_, channel_.area_at(flow));
    return flow;
}

/// Upwind finite volumes, in parts of the step so short that no wave crosses a cell in one.
Routing::Flow KinematicWave::route(Flow in) {
    const double deepest = std::max(std::ranges::max(areas_), channel_.area_at(std::max(in.before, in.after)));
    const double needed = std::ceil(step_volume * channel_.celerity_at(deepest) / cell_length_);
    if (!(needed < 1e6)) {
        throw RunError("a wave would cross a million cells in one step", "use fewer cells, or a shorter step");
    }
    const int parts = std::max(static_cast<int>(needed), 1);
    const double area_per_flow = step_volume / parts / cell_length_;
    const double rise = reads_means() ? 0 : in.after - in.before;
    double passed = 0;
    for (int part = 0; part < parts; ++part) {
        double flow = in.mean + rise * ((part + 0.5) / parts - 0.5);
        for (double& area : areas_) {
            const double leaving = channel_.flow_at(area);
            area += (std::exchange(flow, leaving) - leaving) * area_per_flow;
        }
        passed += flow;
    }
    return {last_outflow(), passed / parts, channel_.flow_at(areas_.back())};
}

double KinematicWave::stored() const { return std::accumulate(areas_.begin(), areas_.end(), 0.0) * cell_length_; }

}  // namespace sluice
