#include "script/interval.h"

#include <algorithm>
#include <numbers>

namespace sluice {

double floored_modulo(double a, double b) {
    // Counters are the usual operands, and whole division is many times quicker than fmod.
    if (a >= 0 && a < 0x1p32 && b >= 1 && b < 0x1p32) {
        const auto whole_a = static_cast<uint32_t>(a);
        const auto whole_b = static_cast<uint32_t>(b);
        if (whole_a == a && whole_b == b) {
            return whole_a % whole_b;
        }
    }
    const double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest + 0.0;
}

namespace interval {
namespace {

bool is_undefined(Range x) { return std::isunordered(x.low, x.high); }
bool holds_zero(Range x) { return x.low <= 0 && x.high >= 0; }
Range or_anything(Range x) { return is_undefined(x) ? anything : x; }

/// For an operator whose extremes lie where both operands are at an end.
Range corners(Operator op, Range a, Range b) {
    const auto edge = [&](double x) {
        return hull(point(sluice::calculate(op, x, b.low)), point(sluice::calculate(op, x, b.high)));
    };
    return hull(edge(a.low), edge(a.high));
}

Range modulo(Range a, Range b) {
    if (holds_zero(b) || std::isinf(a.high - a.low)) {
        return anything;
    }
    if (is_point(b) && a.high - a.low < std::abs(b.low) / 2) {
        const Range ends{floored_modulo(a.low, b.low), floored_modulo(a.high, b.low)};
        if (ends.low <= ends.high) {
            return ends;
        }
    }
    // Only rounding can bring the remainder of a negative number up to the divisor.
    return a.low >= 0 && b.low > 0 ? Range{0, std::nextafter(b.high, 0)} : hull(point(0), b);
}

Range power(Range base, Range exponent) {
    if (base.low > 0 || (base.low == 0 && exponent.low > 0)) {
        return corners(Operator::power, base, exponent);
    }
    const double n = exponent.low;
    if (!is_point(exponent) || n != std::floor(n) || (n < 0 && holds_zero(base))) {
        return anything;
    }
    return corners(Operator::power, std::fmod(n, 2) == 0 ? abs(base) : base, exponent);
}

Range equality(Operator op, Range a, Range b) {
    return a.high < b.low || b.high < a.low ? point(op == Operator::not_equal ? 1 : 0) : either_way;
}

/// A sine wave with a crest at `crest`.
Range wave(double (*function)(double), double crest, Range x) {
    constexpr double turn = 2 * std::numbers::pi;
    if (is_point(x)) {
        return point(function(x.low));
    }
    if (std::isinf(x.high - x.low)) {
        return anything;
    }
    const double doubt = 0x1p-50 * (1 + std::max(std::abs(x.low), std::abs(x.high)));
    const auto passes = [&](double phase) {
        return std::ceil((x.low - phase - doubt) / turn) <= std::floor((x.high - phase + doubt) / turn);
    };
    const Range ends = hull(point(function(x.low)), point(function(x.high)));
    return {passes(crest + turn / 2) ? -1 : ends.low, passes(crest) ? 1 : ends.high};
}

}  // namespace

Range hull(Range a, Range b) {
    if (is_undefined(a) || is_undefined(b)) {
        return is_point(a) && is_point(b) && same_value(a.low, b.low) ? a : anything;
    }
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Range calculate(Operator op, Range a, Range b) {
    if (is_point(a) && is_point(b)) {
        return point(sluice::calculate(op, a.low, b.low));
    }
    if (is_undefined(a) || is_undefined(b)) {
        return is_comparison(op) ? either_way : anything;
    }
    switch (op) {
        case Operator::add: return or_anything({a.low + b.low, a.high + b.high});
        case Operator::subtract: return or_anything({a.low - b.high, a.high - b.low});
        case Operator::divide: return holds_zero(b) ? anything : corners(op, a, b);
        case Operator::modulo: return modulo(a, b);
        case Operator::power: return power(a, b);
        case Operator::equal:
        case Operator::not_equal: return equality(op, a, b);
        default: return corners(op, a, b);
    }
}

Range rising(double (*function)(double), Range x) {
    return is_point(x) ? point(function(x.low)) : or_anything({function(x.low), function(x.high)});
}

Range abs(Range x) {
    const Range ends = hull(point(std::abs(x.low)), point(std::abs(x.high)));
    return holds_zero(x) ? Range{0, ends.high} : ends;
}

Range sin(Range x) {
    return wave([](double angle) { return std::sin(angle); }, std::numbers::pi / 2, x);
}

Range cos(Range x) {
    return wave([](double angle) { return std::cos(angle); }, 0, x);
}

Range min(Range a, Range b) {
    return is_undefined(a) || is_undefined(b) ? anything : Range{std::min(a.low, b.low), std::min(a.high, b.high)};
}

Range max(Range a, Range b) {
    return is_undefined(a) || is_undefined(b) ? anything : Range{std::max(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace interval
}  // namespace sluice
