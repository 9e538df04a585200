#include "elements/aggregate/steppers.h"

namespace sluice {
namespace {

constexpr size_t explicit_stages = 7;
using StageWeights = std::array<double, explicit_stages>;

constexpr StageWeights stage_times{0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
constexpr std::array<StageWeights, explicit_stages> stage_weights{{
    {},
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
}};
constexpr StageWeights error_weights{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                     -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
constexpr StageWeights quartic_weights{-12715105075.0 / 11282082432,  0,
                                       87487479700.0 / 32700410799,   -10690763975.0 / 1880347072,
                                       701980252875.0 / 199316789632, -1453857185.0 / 822651844,
                                       69997945.0 / 29380423};

}  // namespace

Attempt ExplicitStepper::attempt(Equations& equations, double length, const Allowance& allowance,
                                 std::span<Polynomial> paths) {
    const std::span<Coordinate* const> rated = equations.rated();
    const size_t size = rated.size();
    memory_.resize(std::max(memory_.size(), (explicit_stages + 2) * size));
    double* const slopes = memory_.data();
    double* state = slopes + explicit_stages * size;
    double* previous = state + size;
    // Sums are taken of how the slopes differ from the first, so that a constant rate gives an exact line.
    const auto weigh = [&](const StageWeights& weights, size_t stages, size_t i) {
        double sum = 0;
        for (size_t stage = 1; stage < stages; ++stage) {
            sum += weights[stage] * (slopes[stage * size + i] - slopes[i]);
        }
        return sum;
    };
    for (size_t i = 0; i < size; ++i) {
        slopes[i] = rated[i]->path.terms[1];
    }
    for (size_t stage = 1; stage < explicit_stages; ++stage) {
        std::swap(state, previous);
        for (size_t i = 0; i < size; ++i) {
            state[i] = rated[i]->path.terms[0] +
                       length * (stage_times[stage] * slopes[i] + weigh(stage_weights[stage], stage, i));
        }
        equations.rates(stage_times[stage] * length, state, slopes + stage * size);
    }

    Attempt result{.error = 0};
    double slope_gap = 0;  // Between the last two stages, which are at the same time.
    double state_gap = 0;
    for (size_t i = 0; i < size; ++i) {
        const double start = rated[i]->path.terms[0];
        const double last_slope = slopes[6 * size + i];
        const double inverse = 1 / allowance(*rated[i], start, state[i]);
        const double error = length * std::abs(weigh(error_weights, explicit_stages, i)) * inverse;
        result.error = worse(result.error, std::isfinite(state[i]) ? error : unbounded);
        slope_gap = std::max(slope_gap, std::abs(last_slope - slopes[5 * size + i]));
        state_gap = std::max(state_gap, std::abs(state[i] - previous[i]));

        const double gain = weigh(stage_weights.back(), explicit_stages - 1, i);  // Of the mean slope on the first.
        const double turn = last_slope - slopes[i];
        const double quartic = weigh(quartic_weights, explicit_stages, i);
        const double per_length = 1 / length;
        paths[i] = {4,
                    {start, slopes[i], (3 * gain - turn + quartic) * per_length,
                     (turn - 2 * gain - 2 * quartic) * per_length * per_length,
                     quartic * per_length * per_length * per_length}};
    }
    result.stiffness = state_gap > 0 ? length * slope_gap / state_gap : 0;
    if (equations.is_rough() && result.error <= 1) {
        result.error = worse(result.error, kink_error(equations, length, allowance, paths));
    }
    return result;
}

/// The method's own estimate can be blind to a kink, but the path then strays from the equations between the stages.
double ExplicitStepper::kink_error(Equations& equations, double length, const Allowance& allowance,
                                   std::span<const Polynomial> paths) {
    double* const state = memory_.data();
    double* const slopes = state + paths.size();
    double error = 0;
    for (const double offset : {0.1 * length, 0.55 * length}) {
        std::ranges::transform(paths, state, [&](const Polynomial& path) { return path(offset); });
        equations.rates(offset, state, slopes);
        for (size_t i = 0; i < paths.size(); ++i) {
            const double stray = 0.2 * length * std::abs(slopes[i] - paths[i].derivative()(offset));
            error = worse(error, stray / allowance(*equations.rated()[i], paths[i].terms[0], paths[i](length)));
        }
    }
    return error;
}

}  // namespace sluice
