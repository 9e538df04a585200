#include "elements/aggregate/steppers.h"

namespace sluice {
namespace {

constexpr size_t radau_stages = 5;
constexpr std::array<double, radau_stages + 1> radau_nodes{
    0, 0.05710419611451768, 0.2768430136381238, 0.5835904323689168, 0.8602401356562195, 1};

template <class T>
using PerStage = std::array<T, radau_stages>;

/// Without the care for infinities that makes the operator slow.
std::complex<double> times(std::complex<double> a, std::complex<double> b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

}  // namespace

/// The matrix that takes the stages to the path's slopes at the nodes. In its eigenvectors, Newton's equations for all
/// the stages fall apart into one real system and two conjugate pairs, each only as large as the state.
struct StiffStepper::Method {
    PerStage<Polynomial> basis;  // Each is 1 at its node, and 0 at the others and at the start.
    PerStage<PerStage<double>> slopes{};
    std::array<Complex, 3> values{{{6.2867047517, 0}, {5.7009532987, 3.2102656003}, {3.6556943255, 6.5437368994}}};
    std::array<PerStage<Complex>, 3> right{};
    std::array<PerStage<Complex>, 3> left{};

    Method() {
        std::array<double, radau_stages * radau_stages> matrix{};
        auto transposed = matrix;
        for (size_t j = 0; j < radau_stages; ++j) {
            std::array<double, radau_stages + 1> unit{};
            unit[j + 1] = 1;
            basis[j] = Polynomial::through(radau_nodes, unit);
            for (size_t i = 0; i < radau_stages; ++i) {
                slopes[i][j] = basis[j].derivative()(radau_nodes[i + 1]);
                matrix[i * radau_stages + j] = transposed[j * radau_stages + i] = slopes[i][j];
            }
        }
        for (size_t mode = 0; mode < values.size(); ++mode) {
            right[mode] = eigenvector(matrix, values[mode]);
            left[mode] = eigenvector(transposed, values[mode]);
            Complex overlap = 0;
            for (size_t i = 0; i < radau_stages; ++i) {
                overlap += left[mode][i] * right[mode][i];
            }
            for (Complex& entry : left[mode]) {
                entry *= (mode == 0 ? 1.0 : 2.0) / overlap;  // One of a pair stands for both.
            }
        }
    }

    /// By inverse iteration.
    static PerStage<Complex> eigenvector(std::span<const double> matrix, Complex value) {
        ShiftedMatrix shifted;
        shifted.factor(value + 1e-7, matrix, radau_stages);
        PerStage<Complex> vector{1, 2, 3, 4, 5};
        for (int round = 0; round < 3; ++round) {
            shifted.solve(vector);
        }
        return vector;
    }

    static const Method& get() {
        static const Method method;
        return method;
    }
};

void StiffStepper::ShiftedMatrix::factor(Complex shift, std::span<const double> jacobian, size_t size) {
    factors_.resize(size * size);
    swaps_.resize(size);
    std::ranges::transform(jacobian, factors_.begin(), std::negate());
    const auto row = [&](size_t i) { return &factors_[i * size]; };
    for (size_t k = 0; k < size; ++k) {
        row(k)[k] += shift;
    }
    for (size_t k = 0; k < size; ++k) {
        size_t& pivot = swaps_[k] = k;
        for (size_t i = k + 1; i < size; ++i) {
            pivot = std::norm(row(i)[k]) > std::norm(row(pivot)[k]) ? i : pivot;
        }
        if (pivot != k) {
            std::swap_ranges(row(k), row(k) + size, row(pivot));
        }
        row(k)[k] = std::conj(row(k)[k]) / std::norm(row(k)[k]);
        for (size_t i = k + 1; i < size; ++i) {
            if (row(i)[k] == 0.0) {
                continue;  // In a large system, most are.
            }
            const Complex multiple = row(i)[k] = times(row(i)[k], row(k)[k]);
            for (size_t j = k + 1; j < size; ++j) {
                row(i)[j] -= times(multiple, row(k)[j]);
            }
        }
    }
}

void StiffStepper::ShiftedMatrix::solve(std::span<Complex> x) const {
    const size_t size = x.size();
    for (size_t i = 0; i < size; ++i) {
        std::swap(x[i], x[swaps_[i]]);
        for (size_t j = 0; j < i; ++j) {
            x[i] -= times(factors_[i * size + j], x[j]);
        }
    }
    for (size_t i = size; i-- > 0;) {
        for (size_t j = i + 1; j < size; ++j) {
            x[i] -= times(factors_[i * size + j], x[j]);
        }
        x[i] = times(x[i], factors_[i * size + i]);
    }
}

/// Gives its largest sum of a row, which bounds the fastest rate of decay.
double StiffStepper::find_jacobian(Equations& equations, const Allowance& allowance) {
    const std::span<Coordinate* const> rated = equations.rated();
    const size_t size = rated.size();
    std::ranges::transform(rated, state_.begin(), [](const Coordinate* each) { return each->path.terms[0]; });
    for (size_t j = 0; j < size; ++j) {
        const double start = state_[j];
        state_[j] += 0x1p-26 * allowance.size(*rated[j], start, 1e-3 * rated[j]->peak);
        equations.rates(0, state_.data(), slopes_.data());
        const double per_shift = 1 / (std::exchange(state_[j], start) - start);
        for (size_t i = 0; i < size; ++i) {
            jacobian_[i * size + j] = (slopes_[i] - rated[i]->path.terms[1]) * per_shift;
        }
    }
    double largest = 0;
    for (size_t i = 0; i < size; ++i) {
        double sum = 0;
        for (size_t j = 0; j < size; ++j) {
            sum += std::abs(jacobian_[i * size + j]);
        }
        largest = std::max(largest, sum);
    }
    return largest;
}

void StiffStepper::find_residuals(Equations& equations, double length) {
    const Method& method = Method::get();
    const std::span<Coordinate* const> rated = equations.rated();
    const size_t size = rated.size();
    for (size_t stage = 0; stage < radau_stages; ++stage) {
        double* const residual = residuals_.data() + stage * size;
        for (size_t i = 0; i < size; ++i) {
            state_[i] = rated[i]->path.terms[0] + stages_[stage * size + i];
        }
        equations.rates(radau_nodes[stage + 1] * length, state_.data(), residual);
        for (size_t i = 0; i < size; ++i) {
            double slope = 0;
            for (size_t other = 0; other < radau_stages; ++other) {
                slope += method.slopes[stage][other] * stages_[other * size + i];
            }
            residual[i] -= slope / length;
        }
    }
}

/// Newton's method, with the Jacobian of the start. Gives false if it does not converge.
bool StiffStepper::solve_stages(Equations& equations, double length, const Allowance& allowance) {
    const Method& method = Method::get();
    const std::span<Coordinate* const> rated = equations.rated();
    const size_t size = rated.size();
    stages_.assign(radau_stages * size, 0);
    double previous = unbounded;
    for (int round = 0; round < 12; ++round) {
        find_residuals(equations, length);
        changes_.assign(radau_stages * size, 0);
        for (size_t mode = 0; mode < matrices_.size(); ++mode) {
            for (size_t i = 0; i < size; ++i) {
                mode_[i] = 0;
                for (size_t stage = 0; stage < radau_stages; ++stage) {
                    mode_[i] += method.left[mode][stage] * residuals_[stage * size + i];
                }
            }
            matrices_[mode].solve(mode_);
            for (size_t stage = 0; stage < radau_stages; ++stage) {
                for (size_t i = 0; i < size; ++i) {
                    changes_[stage * size + i] += times(method.right[mode][stage], mode_[i]).real();
                }
            }
        }
        double change = 0;
        for (size_t i = 0; i < size; ++i) {
            double largest = 0;
            for (size_t at = i; at < stages_.size(); at += size) {
                stages_[at] += changes_[at];
                largest = worse(largest, std::abs(changes_[at]));
            }
            const double start = rated[i]->path.terms[0];
            change = worse(change, largest / allowance(*rated[i], start, start + stages_[4 * size + i]));
        }
        if (change == unbounded || (round > 1 && change > 0.7 * previous)) {
            return change < 1;
        }
        if (change < 0.01 || (round > 0 && change * change < 0.01 * previous)) {
            return true;
        }
        previous = change;
    }
    return false;
}

/// How far the path strays from the equations between two nodes, damped as the stiff parts damp it.
double StiffStepper::path_error(Equations& equations, double offset, const Allowance& allowance,
                                std::span<const Polynomial> paths) {
    std::ranges::transform(paths, state_.begin(), [&](const Polynomial& path) { return path(offset); });
    equations.rates(offset, state_.data(), slopes_.data());
    for (size_t i = 0; i < paths.size(); ++i) {
        mode_[i] = slopes_[i] - paths[i].derivative()(offset);
    }
    matrices_[0].solve(mode_);
    double error = 0;
    for (size_t i = 0; i < paths.size(); ++i) {
        const double allowed = allowance(*equations.rated()[i], paths[i].terms[0], state_[i]);
        error = worse(error, std::abs(mode_[i].real()) / allowed);
    }
    return error;
}

Attempt StiffStepper::attempt(Equations& equations, double length, const Allowance& allowance,
                              std::span<Polynomial> paths) {
    const Method& method = Method::get();
    const size_t size = paths.size();
    jacobian_.resize(size * size);
    state_.resize(size);
    slopes_.resize(size);
    mode_.resize(size);
    residuals_.resize(radau_stages * size);
    const double stiffness = length * find_jacobian(equations, allowance);
    for (size_t mode = 0; mode < matrices_.size(); ++mode) {
        matrices_[mode].factor(method.values[mode] / length, jacobian_, size);
    }
    if (!solve_stages(equations, length, allowance)) {
        return {.stiffness = stiffness};
    }
    for (size_t i = 0; i < size; ++i) {
        paths[i] = {radau_stages, {equations.rated()[i]->path.terms[0]}};
        for (size_t stage = 0; stage < radau_stages; ++stage) {
            for (size_t k = 1; k <= radau_stages; ++k) {
                paths[i].terms[k] += method.basis[stage].terms[k] * stages_[stage * size + i];
            }
        }
        paths[i].stretch(length);
    }
    const double error = path_error(equations, 0.72 * length, allowance, paths);
    // A kink before the first node shows only at the start.
    return {equations.is_rough() ? worse(error, 0.1 * path_error(equations, 0, allowance, paths)) : error, stiffness};
}

}  // namespace sluice
