// The operators, on numbers and on ranges of them. A range encloses every value that the operator computes from
// numbers in its operands' ranges. Rounding keeps order, so ends need no widening and `x >= 0` can be decided at 0.
#pragma once

#include <sluice/expr.h>
#include <sluice/value.h>

#include "script/syntax.h"

#include <cmath>
#include <limits>

namespace sluice {

constexpr double infinite = std::numeric_limits<double>::infinity();

/// a % b with the sign of b.
double floored_modulo(double a, double b);

/// `a op b` for any operator but `and` and `or`.
[[gnu::always_inline]] inline double calculate(Operator op, double a, double b) {
    switch (op) {
        case Operator::add: return a + b;
        case Operator::subtract: return a - b;
        case Operator::multiply: return a * b;
        case Operator::divide: return a / b;
        case Operator::modulo: return floored_modulo(a, b);
        case Operator::power: return b == 2 ? a * a : std::pow(a, b);
        case Operator::less: return static_cast<double>(a < b);
        case Operator::less_equal: return static_cast<double>(a <= b);
        case Operator::greater: return static_cast<double>(a > b);
        case Operator::greater_equal: return static_cast<double>(a >= b);
        case Operator::equal: return static_cast<double>(a == b);
        case Operator::not_equal: return static_cast<double>(a != b);
        default: return b;
    }
}

namespace interval {

/// Nothing is known: the value may even be text, or not a number.
constexpr Range anything{-infinite, infinite};
constexpr Range either_way{0, 1};

constexpr Range point(double value) { return {value, value}; }
/// Text, elements and lists only ever come as points.
constexpr bool is_point(Range x) { return same_value(x.low, x.high); }

/// For a statement that cannot be followed on ranges: leaves the script, about whose value nothing is then known.
inline Range give_up(Frame& frame) {
    frame.returned = true;
    return anything;
}

Range hull(Range a, Range b);
Range calculate(Operator op, Range a, Range b);
/// For a function that never falls, which may be undefined for low numbers.
Range rising(double (*function)(double), Range x);
Range abs(Range x);
Range sin(Range x);
Range cos(Range x);
Range min(Range a, Range b);
Range max(Range a, Range b);

}  // namespace interval

}  // namespace sluice
