// Ends a piece at the first thing that happens along its paths.
#pragma once

#include "elements/aggregate/body.h"
#include "elements/aggregate/equations.h"

namespace sluice {

enum class Ending : uint8_t {
    step,  ///< Nothing happens: the paths are just not known further.
    bend,  ///< A rate jumps, or has a kink.
    rule,
};

class Locator {
public:
    Locator(Piece& piece, Equations& equations, std::span<Coordinate* const> moving, std::span<Rule* const> rules)
        : piece_(piece), equations_(equations), moving_(moving), rules_(rules) {}

    /// Takes a pinned piece whose paths reach to its end. Cuts it short, sets the end values and unpins it.
    /// Searches among the ticks stop at `horizon`.
    Ending locate(double doubt, Tick horizon);
    /// The same, where the paths are lines for ever and every rule is a threshold.
    Ending locate_on_lines();

private:
    Ending cut_at_crossing(double doubt);
    Ending cut_at_tick(Tick horizon, Ending ending);
    void cut(double length, Tick end);

    Piece& piece_;
    Equations& equations_;
    std::span<Coordinate* const> moving_;
    std::span<Rule* const> rules_;
};

}  // namespace sluice
