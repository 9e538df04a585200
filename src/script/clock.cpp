#include "script/clock.h"

#include "script/interval.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

/// Ticks, with room for sums and for numbers beyond the end of the clock.
using Wide = __int128_t;

/// A time that changes at a steady rate for a while.
struct Line {
    Wide ticks;
    Tick slope = 0;      // In ticks a tick.
    Tick holds = never;  // The last tick at which it is still on this line.
    Tick slack = 0;      // How far it may be off, having been kept in a double.
};

}  // namespace

class ClockOp : public Op {
public:
    [[nodiscard]] virtual Line line(Frame& frame) const = 0;
};

namespace {

Wide wide_ticks(double units) {
    const double size = std::abs(units);
    const Wide ticks = size <= 1e9 ? to_ticks(size) : static_cast<Wide>(std::min(size, 1e20) * ticks_per_unit);
    return units < 0 ? -ticks : ticks;
}

double wide_units(Wide ticks) {
    const auto narrow = static_cast<Tick>(ticks);
    return narrow == ticks ? to_units(narrow) : static_cast<double>(ticks) / ticks_per_unit;
}

/// Past 130,000 units a double no longer tells ticks apart, yet `item.began = now` must still equal `now`.
Tick slack_of(double units) {
    const double size = std::abs(units);
    if (size < 1e5 || size > 1e9 || size == std::floor(size)) {
        return 0;
    }
    return round_ticks(size * (ticks_per_unit * 0x1p-51));
}

Wide floored_rest(Wide ticks, Tick period) {
    const auto narrow = static_cast<Tick>(ticks);
    const Tick rest = narrow == ticks ? narrow % period : static_cast<Tick>(ticks % period);
    return rest < 0 ? rest + period : rest;
}

Tick later(Tick now, Wide delay) { return delay > last_tick ? never : after(now, static_cast<Tick>(delay)); }

/// One side of an operator: a time, or a number to be rounded to one.
class Term {
public:
    Term(Builder& builder, const Operand& operand)
        : op_(operand.op), clock_(operand.clock), where_(builder.where(operand.offset)), moves_(operand.moves()) {
        if (operand.known && !std::isnan(operand.value())) {
            fixed_ = wide_ticks(operand.value());
            is_fixed_ = true;
        }
    }

    [[nodiscard]] Line line(Frame& frame) const {
        if (is_fixed_) {
            return {fixed_};
        }
        if (clock_ != nullptr) {
            return clock_->line(frame);
        }
        const double units = op_->eval(frame);
        if (std::isnan(units)) [[unlikely]] {
            where_.refuse(units, "a time");
        }
        return {wide_ticks(units), 0, moves_ ? frame.now : never, slack_of(units)};
    }
    [[nodiscard]] double eval(Frame& frame) const { return where_.number(op_->eval(frame)); }
    [[nodiscard]] Range range(Frame& frame, Tick until) const { return op_->range(frame, until); }
    [[nodiscard]] const Where& where() const { return where_; }

private:
    Wide fixed_ = 0;
    const Op* op_;
    const ClockOp* clock_;
    Where where_;
    bool moves_;
    bool is_fixed_ = false;
};

Line combine(const Term& left, int sign, const Term& right, Frame& frame) {
    const Line a = left.line(frame);
    const Line b = right.line(frame);
    return {a.ticks + sign * b.ticks, a.slope + sign * b.slope, std::min(a.holds, b.holds), a.slack + b.slack};
}

/// `x`, with room for what rounding to ticks can do to a result that comes from `a` and `b`.
Range with_margin(Range x, Range a, Range b) {
    const auto size = [](double end) { return std::isinf(end) ? 0 : std::abs(end); };
    const double margin = to_units(1) + 0x1p-49 * std::max({size(a.low), size(a.high), size(b.low), size(b.high)});
    return interval::calculate(Operator::add, x, {-margin, margin});
}

template <bool of_item>
class ElapsedOp final : public ClockOp {
public:
    double eval(Frame& frame) const override { return to_units(frame.now - start(frame)); }
    Range range(Frame& frame, Tick until) const override { return {eval(frame), to_units(until - start(frame))}; }
    [[nodiscard]] Line line(Frame& frame) const override { return {frame.now - start(frame), 1}; }

private:
    static Tick start(const Frame& frame) { return of_item ? frame.item->created : 0; }
};

class TimeSumOp final : public ClockOp {
public:
    TimeSumOp(const Term& left, int sign, const Term& right) : left_(left), right_(right), sign_(sign) {}

    /// Lands on a tick if only rounding keeps it from one, so that 0.7 - 0.4 is 0.3.
    double eval(Frame& frame) const override {
        const double a = left_.eval(frame);
        const double b = right_.eval(frame);
        const double sum = a + sign_ * b;
        if (!(std::abs(sum) < 1e5)) {
            return sum;
        }
        const double on_tick = wide_units(wide_ticks(sum));
        return std::abs(on_tick - sum) <= 0x1p-51 * std::max(std::abs(a), std::abs(b)) ? on_tick : sum;
    }
    Range range(Frame& frame, Tick until) const override {
        const Range a = left_.range(frame, until);
        const Range b = right_.range(frame, until);
        return with_margin(interval::calculate(sign_ > 0 ? Operator::add : Operator::subtract, a, b), a, b);
    }
    [[nodiscard]] Line line(Frame& frame) const override { return combine(left_, sign_, right_, frame); }

private:
    Term left_;
    Term right_;
    int sign_;
};

class TimeModuloOp final : public ClockOp {
public:
    TimeModuloOp(const Term& time, const Term& period) : time_(time), period_(period) {}

    double eval(Frame& frame) const override { return wide_units(line(frame).ticks); }

    Range range(Frame& frame, Tick until) const override {
        const Line now = line(frame);
        if (until <= now.holds) {
            const Wide end = now.ticks + Wide{now.slope} * (until - frame.now);
            return {wide_units(std::min(now.ticks, end)), wide_units(std::max(now.ticks, end))};
        }
        const Range time = time_.range(frame, until);
        const Range period = period_.range(frame, until);
        const double highest = wide_units(wide_ticks(period.high) - 1);
        const Range rounded{wide_units(wide_ticks(period.low)), wide_units(wide_ticks(period.high))};
        const Range rest =
            with_margin(interval::calculate(Operator::modulo, with_margin(time, time, time), rounded), time, period);
        return {std::max(rest.low, 0.0), std::min(rest.high, highest)};
    }

    [[nodiscard]] Line line(Frame& frame) const override {
        Line result = time_.line(frame);
        const Line length = period_.line(frame);
        if (length.ticks <= 0) [[unlikely]] {
            period_.where().fail(fmt::format("a period must be above 0, not {}", wide_units(length.ticks)));
        }
        const auto period = static_cast<Tick>(std::min<Wide>(length.ticks, never));
        const auto rest = static_cast<Tick>(floored_rest(result.ticks, period));
        result.ticks = rest;
        result.holds = std::min(result.holds, length.slope != 0 ? frame.now : length.holds);
        if (result.slope != 0) {
            const Tick room = result.slope > 0 ? period - 1 - rest : rest;
            result.holds =
                std::min(result.holds, later(frame.now, result.slope == 1 ? room : room / std::abs(result.slope)));
        }
        return result;
    }

private:
    Term time_;
    Term period_;
};

/// Whole exactly when the time is a multiple of the divisor, so that `floor(now / 0.1)` steps on time.
class TimeRatioOp final : public Op {
public:
    TimeRatioOp(const Term& time, const Term& divisor) : time_(time), divisor_(divisor) {}

    double eval(Frame& frame) const override {
        const Wide ticks = time_.line(frame).ticks;
        return ratio(ticks, divisor_.eval(frame));
    }
    Range range(Frame& frame, Tick until) const override {
        const Line time = time_.line(frame);
        const Range divisor = divisor_.range(frame, until);
        if (until <= time.holds && interval::is_point(divisor) && divisor.low != 0) {
            const Wide end = time.ticks + Wide{time.slope} * (until - frame.now);
            return interval::hull(interval::point(ratio(time.ticks, divisor.low)),
                                  interval::point(ratio(end, divisor.low)));
        }
        const Range times = time_.range(frame, until);
        return interval::calculate(Operator::divide, with_margin(times, times, times), divisor);
    }

private:
    static double ratio(Wide ticks, double divisor) {
        const Tick period = divisor > 0 && divisor < 1e9 ? to_ticks(divisor) : 0;
        const auto narrow = static_cast<Tick>(ticks);
        if (period == 0 || narrow != ticks || std::abs(to_units(period) - divisor) > 0x1p-50 * divisor) {
            return wide_units(ticks) / divisor;
        }
        const double quotient = static_cast<double>(narrow) / static_cast<double>(period);
        if (std::abs(narrow) < Tick{1} << 52) [[likely]] {
            return quotient;
        }
        const Tick whole = narrow / period - (narrow % period < 0 ? 1 : 0);
        const auto below = static_cast<double>(whole);
        return narrow % period == 0 || below + 1 == below
                   ? below
                   : std::min(std::max(quotient, std::nextafter(below, infinite)),
                              std::nextafter(below + 1, -infinite));
    }

    Term time_;
    Term divisor_;
};

class TimeComparisonOp final : public Op {
public:
    TimeComparisonOp(const Term& left, Operator op, const Term& right) : left_(left), right_(right) {
        for (const int side : {-1, 0, 1}) {
            outcomes_.at(side + 1) = calculate(op, side, 0);
        }
    }

    double eval(Frame& frame) const override {
        const Line gap = combine(left_, -1, right_, frame);
        return outcomes_[side(gap.ticks, gap.slack)];
    }

    Range range(Frame& frame, Tick until) const override {
        const Line gap = combine(left_, -1, right_, frame);
        if (until <= gap.holds) {
            const Wide end = gap.ticks + Wide{gap.slope} * (until - frame.now);
            return outcomes(side(std::min(gap.ticks, end), gap.slack), side(std::max(gap.ticks, end), gap.slack));
        }
        const Range a = left_.range(frame, until);
        const Range b = right_.range(frame, until);
        if (std::isunordered(a.low, a.high) || std::isunordered(b.low, b.high)) {
            return interval::either_way;
        }
        const auto slack = [&](double x, double y) { return 2 * (gap.slack + slack_of(x) + slack_of(y)); };
        return outcomes(side(wide_ticks(a.low) - wide_ticks(b.high) - slack(a.low, b.high), 0),
                        side(wide_ticks(a.high) - wide_ticks(b.low) + slack(a.high, b.low), 0));
    }

    [[nodiscard]] Tick next_step(Frame& frame) const override {
        const Line gap = combine(left_, -1, right_, frame);
        const Tick bend = later(gap.holds, 1);
        if (gap.holds == frame.now) {
            return 0;
        }
        // Seen from the side on which the gap grows: it comes level, then passes.
        const Wide rising = gap.slope < 0 ? -gap.ticks : gap.ticks;
        const Tick speed = std::abs(gap.slope);
        if (speed == 0 || rising > gap.slack) {
            return bend;
        }
        const Wide way = (rising < -gap.slack ? -gap.slack : gap.slack + 1) - rising;
        return std::min(bend, later(frame.now, speed == 1 ? way : (way + speed - 1) / speed));
    }

private:
    /// 0 for less, 1 for level and 2 for greater.
    static size_t side(Wide gap, Tick slack) {
        return static_cast<size_t>(gap >= -slack) + static_cast<size_t>(gap > slack);
    }

    [[nodiscard]] Range outcomes(size_t first, size_t last) const {
        const auto [low, high] = std::minmax_element(&outcomes_[first], &outcomes_[last] + 1);
        return {*low, *high};
    }

    Term left_;
    Term right_;
    std::array<double, 3> outcomes_{};
};

template <bool of_item>
Operand load_elapsed(Builder& builder, uint32_t offset) {
    static const ElapsedOp<of_item> op;
    builder.note_clock(1);
    return {.op = &op, .type = Type::number, .pace = Pace::smooth, .offset = offset, .clock = &op, .clock_reads = 1};
}

}  // namespace

Operand load_now(Builder& builder, uint32_t offset) {
    builder.note_read(offset, "`now`");
    return load_elapsed<false>(builder, offset);
}

Operand load_age(Builder& builder, uint32_t offset) { return load_elapsed<true>(builder, offset); }

bool compile_on_clock(Builder& builder, Operator op, const Operand& left, const Operand& right, Operand& result) {
    // Outputs pass undefined results on, and continuous state must not be rounded to ticks.
    const auto is_state = [](const Operand& x) { return x.clock == nullptr && x.pace == Pace::smooth; };
    if ((left.clock == nullptr && right.clock == nullptr) || builder.use.results ||
        (!is_comparison(op) && (is_state(left) || is_state(right)))) {
        return false;
    }
    const Term a(builder, left);
    const Term b(builder, right);
    const auto is_straight = [](const Operand& x) { return x.clock_reads > 0 || !x.moves(); };
    const int32_t straight_reads = is_straight(left) && is_straight(right) ? left.clock_reads + right.clock_reads : 0;
    if (is_comparison(op)) {
        result.op = builder.make<TimeComparisonOp>(a, op, b);
        if (straight_reads > 0) {
            builder.note_threshold(straight_reads, result.op);
        }
    } else if (op == Operator::add || op == Operator::subtract) {
        result.op = result.clock = builder.make<TimeSumOp>(a, op == Operator::add ? 1 : -1, b);
        result.clock_reads = straight_reads;
    } else if (op == Operator::modulo && left.clock != nullptr) {
        const bool has_period = right.known && right.value() > 0;
        if (right.known && !has_period && !builder.dead()) {
            throw ScriptError(right.offset, "a period must be above 0");
        }
        result.op = result.clock = builder.make<TimeModuloOp>(a, b);
        if (has_period && to_ticks(right.value()) > 0) {
            builder.note_clock(-left.clock_reads, to_ticks(right.value()));
        }
    } else if (op == Operator::divide && left.clock != nullptr && !right.moves()) {
        result.op = builder.make<TimeRatioOp>(a, b);
    }
    return result.op != nullptr;
}

}  // namespace sluice
