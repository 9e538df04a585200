// Ways to take one step of a system. Each starts from the lines that `Equations::begin` gave the coordinates.
#pragma once

#include "elements/aggregate/equations.h"

#include <complex>

namespace sluice {

/// The error that a step may make in each coordinate.
struct Allowance {
    double tolerance;
    double floor;  ///< The least size that any coordinate counts as having.

    [[nodiscard]] double size(const Coordinate& coordinate, double start, double end) const {
        return std::max({std::abs(start), std::abs(end), 1e-7 * coordinate.peak, floor});
    }
    double operator()(const Coordinate& coordinate, double start, double end) const {
        return tolerance * size(coordinate, start, end);
    }
};

struct Attempt {
    double error = unbounded;  ///< As a share of what is allowed. Infinite if there is no result.
    double stiffness = 0;      ///< The step times the fastest rate of decay.
};

/// The greater of two errors, where one that is not a number is infinite.
inline double worse(double error, double other) {
    return other <= error ? error : std::isnan(other) ? unbounded : other;
}

// The steppers keep nothing from one step to the next but memory to work in, so all the systems of a Run share them.
// `attempt` writes a path for each rated coordinate into `paths`.

/// Dormand and Prince's explicit method of order 5, with its interpolant of order 4.
class ExplicitStepper {
public:
    static constexpr double order = 5;

    Attempt attempt(Equations& equations, double length, const Allowance& allowance, std::span<Polynomial> paths);

private:
    double kink_error(Equations& equations, double length, const Allowance& allowance,
                      std::span<const Polynomial> paths);

    std::vector<double> memory_;
};

/// Collocation at the five Radau points: implicit, and stable at any step. It controls the error of the whole path, not
/// only of its end, since crossings are found on the path.
class StiffStepper {
public:
    static constexpr double order = 6;

    Attempt attempt(Equations& equations, double length, const Allowance& allowance, std::span<Polynomial> paths);

private:
    using Complex = std::complex<double>;

    /// Solves (shift - Jacobian) x = b.
    class ShiftedMatrix {
    public:
        void factor(Complex shift, std::span<const double> jacobian, size_t size);
        void solve(std::span<Complex> x) const;

    private:
        std::vector<Complex> factors_;  // The diagonal is kept inverted.
        std::vector<size_t> swaps_;
    };
    struct Method;

    double find_jacobian(Equations& equations, const Allowance& allowance);
    bool solve_stages(Equations& equations, double length, const Allowance& allowance);
    void find_residuals(Equations& equations, double length);
    double path_error(Equations& equations, double offset, const Allowance& allowance,
                      std::span<const Polynomial> paths);

    std::vector<double> jacobian_;
    std::vector<double> state_;
    std::vector<double> slopes_;
    std::vector<double> stages_;  // For each node, how far each coordinate has come.
    std::vector<double> residuals_;
    std::vector<double> changes_;
    std::vector<Complex> mode_;
    std::array<ShiftedMatrix, 3> matrices_;
};

/// Follows the closed forms with polynomials, while the rated coordinates take `rated`.
class ClosedFormStepper {
public:
    /// Gives the error, as `Attempt` does.
    double attempt(Equations& equations, double length, const Allowance& allowance, std::span<const Polynomial> rated,
                   std::span<Polynomial> paths);

private:
    std::vector<double> state_;
};

}  // namespace sluice
