#include "elements/aggregate/polynomial.h"

#include <algorithm>
#include <cmath>

namespace sluice {

Polynomial Polynomial::through(std::span<const double> nodes, std::span<const double> values) {
    Polynomial result{.degree = nodes.size() - 1};
    auto& terms = result.terms;
    std::ranges::copy(values, terms.begin());
    for (size_t order = 1; order <= result.degree; ++order) {  // Newton's divided differences...
        for (size_t i = result.degree; i >= order; --i) {
            terms[i] = (terms[i] - terms[i - 1]) / (nodes[i] - nodes[i - order]);
        }
    }
    for (size_t node = result.degree; node-- > 0;) {  // ...multiplied out.
        for (size_t i = node; i < result.degree; ++i) {
            terms[i] -= nodes[node] * terms[i + 1];
        }
    }
    return result;
}

void Polynomial::stretch(double length) {
    const double inverse = 1 / length;
    double factor = 1;
    for (size_t k = 1; k <= degree; ++k) {
        factor *= inverse;
        terms[k] *= factor;
    }
}

double Polynomial::curved_integral(double x) const {
    constexpr std::array<double, most_terms> shares{1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5, 1.0 / 6};
    double sum = 0;
    for (size_t k = degree + 1; k-- > 0;) {
        sum = (sum + terms[k] * shares[k]) * x;
    }
    return sum;
}

double Polynomial::magnitude(double x) const {
    double sum = 0;
    for (size_t k = degree + 1; k-- > 0;) {
        sum = sum * x + std::abs(terms[k]);
    }
    return sum;
}

Polynomial Polynomial::derivative() const {
    Polynomial result{.degree = std::max<size_t>(degree, 1) - 1};
    for (size_t k = 1; k <= degree; ++k) {
        result.terms[k - 1] = static_cast<double>(k) * terms[k];
    }
    return result;
}

Polynomial::Turns Polynomial::turns(double end) const {
    Turns found;
    double bend = 0;  // The most that the slope can change.
    for (size_t k = degree; k >= 2; --k) {
        bend = (bend + static_cast<double>(k) * std::abs(terms[k])) * end;
    }
    if (bend == 0 || bend < std::abs(terms[1])) {
        return found;
    }
    const Polynomial slope = derivative();
    double from = 0;
    double before = slope.terms[0];
    const auto look_up_to = [&](double to) {
        const double value = slope(to);
        if ((before < 0 && value >= 0) || (before > 0 && value <= 0)) {
            found.at[found.count++] = slope.root(from, to);
        }
        from = to;
        before = value;
    };
    std::ranges::for_each(slope.turns(end), look_up_to);
    look_up_to(end);
    return found;
}

/// Newton's method, kept inside a bracket that it narrows.
double Polynomial::root(double from, double to) const {
    const Polynomial slope = derivative();
    const double first = (*this)(from);
    const double last = (*this)(to);
    double x = first == last ? from : std::clamp(from + (to - from) * (first / (first - last)), from, to);
    for (int round = 0; round < 200; ++round) {
        const double value = (*this)(x);
        if (value == 0) {
            break;
        }
        ((value < 0) == (first < 0) ? from : to) = x;
        const double newton = x - value / slope(x);
        if (std::abs(newton - x) <= 0x1p-50 * x || to - from <= 0x1p-50 * x) {
            return std::clamp(newton, from, to);
        }
        x = newton > from && newton < to ? newton : from + (to - from) / 2;
    }
    return x;
}

}  // namespace sluice
