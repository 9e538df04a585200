// Polynomials of low degree: the form in which every law of motion is kept.
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace sluice {

struct Polynomial {
    static constexpr size_t most_terms = 6;

    /// The places where a polynomial turns from rising to falling or back, in order.
    struct Turns {
        size_t count = 0;
        std::array<double, most_terms - 2> at{};

        [[nodiscard]] const double* begin() const { return at.data(); }
        [[nodiscard]] const double* end() const { return at.data() + count; }
    };

    size_t degree = 0;
    std::array<double, most_terms> terms{};  ///< The constant first. Those past `degree` mean nothing.

    /// The one that takes `values` at `nodes`.
    static Polynomial through(std::span<const double> nodes, std::span<const double> values);

    void set_line(double start, double slope) {
        degree = 1;
        terms[0] = start;
        terms[1] = slope;
    }
    /// Makes it take at `length` times x the value that it had at x.
    void stretch(double length);

    double operator()(double x) const {
        double sum = terms[degree];
        for (size_t k = degree; k-- > 0;) {
            sum = sum * x + terms[k];
        }
        return sum;
    }
    /// From 0 to `x`.
    [[nodiscard]] double integral(double x) const {
        return degree == 1 ? x * (terms[0] + 0.5 * x * terms[1]) : curved_integral(x);
    }
    /// The sum of its terms' sizes at `x`, with which its rounding error grows.
    [[nodiscard]] double magnitude(double x) const;
    [[nodiscard]] Polynomial derivative() const;
    /// Those between 0 and `end`.
    [[nodiscard]] Turns turns(double end) const;
    /// It must rise or fall all the way from `from` to `to`, and change sign.
    [[nodiscard]] double root(double from, double to) const;

private:
    [[nodiscard]] double curved_integral(double x) const;
};

}  // namespace sluice
