// How an element that compares a simulation with observations shows the two to a report.
#pragma once

#include <sluice/ticks.h>

#include <functional>

namespace sluice {

/// A second base class for such an element.
struct PairSource {
    /// If it is set, the element calls it for each pair that counts, in order of time and in one unit.
    std::function<void(Tick time, double simulated, double observed)> on_pair;
};

}  // namespace sluice
