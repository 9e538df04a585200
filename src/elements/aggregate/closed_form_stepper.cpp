#include "elements/aggregate/body.h"
#include "elements/aggregate/steppers.h"

namespace sluice {

double ClosedFormStepper::attempt(Equations& equations, double length, const Allowance& allowance,
                                  std::span<const Polynomial> rated, std::span<Polynomial> paths) {
    // Chebyshev's points, ends included.
    constexpr std::array nodes{0.0, 0.0954915028125263, 0.3454915028125263, 0.6545084971874737, 0.9045084971874737,
                               1.0};
    const std::span<Coordinate* const> closed = equations.closed();
    state_.resize(rated.size());
    const auto look_at = [&](double share) {
        std::ranges::transform(rated, state_.begin(), [&](const Polynomial& path) { return path(share * length); });
        equations.closed_forms(share * length, state_.data());
    };
    for (size_t node = 0; node < nodes.size(); ++node) {
        look_at(nodes[node]);
        for (size_t i = 0; i < closed.size(); ++i) {
            paths[i].terms[node] = closed[i]->value;
        }
    }
    for (Polynomial& path : paths) {
        path = Polynomial::through(nodes, path.terms);
    }
    double error = 0;
    for (const double share : {0.21, 0.5, 0.78}) {
        look_at(share);
        for (size_t i = 0; i < closed.size(); ++i) {
            const Coordinate& coordinate = *closed[i];
            const double slope = std::abs(paths[i](1) - paths[i](0)) / length;
            const double rounding = 0x1p-46 * (coordinate.peak + slope * coordinate.body->elapsed);
            // A formula is cheap and has no error of its own, so it is followed more closely than rates are.
            const double allowed = allowance(coordinate, coordinate.value, paths[i](1)) / 16 + rounding;
            error = worse(error, std::abs(paths[i](share) - coordinate.value) / allowed);
        }
    }
    for (Polynomial& path : paths) {
        path.stretch(length);
    }
    return error;
}

}  // namespace sluice
