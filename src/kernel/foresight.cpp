// Finds the tick at which the clock changes a watched expression.
#include <sluice/errors.h>
#include <sluice/expr.h>
#include <sluice/value.h>

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

/// Steps that the ops work out themselves, before ranges take over: these can leap many steps at once.
constexpr int exact_steps = 12;
/// Ranges tried in one search.
constexpr int span_budget = 16'384;
/// Spans that only their ends could clear, before such spans double in length.
constexpr int doubts_per_doubling = 64;

class Foresight {
public:
    Foresight(const Expr& expr, const Frame& frame, Change change)
        : op_(*expr.op()), reads_(expr.reads()), frame_(frame), change_(change), start_(value_at(frame.now)) {}

    /// The first tick in (`time`, `until`] at which the change has come.
    Tick search(Tick time, Tick until) {
        if (is_change(start_) && has_changed(++time)) {
            return time;
        }
        for (int i = 0; i < exact_steps; ++i) {
            Frame frame = at(time);
            const Tick step = op_.next_step(frame);
            if (step == 0) {
                break;
            }
            if (step > until) {
                return never;
            }
            time = step;
            if (has_changed(time)) {
                return time;
            }
        }
        if (time == until || is_clear(time + 1, until)) {
            return never;
        }
        return reads_.period != 0 ? search_periods(time, until) : gallop(time, until);
    }

private:
    /// From one threshold to the next, a period without the change stands for all that follow.
    [[nodiscard]] Tick search_periods(Tick time, Tick until) const {
        while (true) {
            const Tick threshold = next_threshold(time);
            if (threshold == 0) {
                return gallop(time, until);
            }
            const Tick found = gallop(time, std::min({after(time, reads_.period), threshold, until}));
            if (found != never || threshold > until) {
                return found;
            }
            time = threshold;
            if (has_changed(time)) {
                return time;
            }
        }
    }

    /// 0 if that cannot be told.
    [[nodiscard]] Tick next_threshold(Tick time) const {
        Tick first = never;
        try {
            for (const Op* test : reads_.thresholds) {
                Frame frame = at(time);
                first = std::min(first, test->next_step(frame));
            }
        } catch (const RunError&) {
            return 0;
        }
        return first;
    }

    [[nodiscard]] Frame at(Tick time) const { return {time, frame_.item, frame_.message}; }

    [[nodiscard]] double value_at(Tick time) const {
        Frame frame = at(time);
        return op_.eval(frame);
    }

    [[nodiscard]] bool is_change(double value) const {
        switch (change_) {
            case Change::turns_true: return value != 0;
            case Change::truth: return (value != 0) != (start_ != 0);
            case Change::value: return !same_value(value, start_);
            default: return std::floor(value) != std::floor(start_) && !(std::isnan(value) && std::isnan(start_));
        }
    }

    /// A script that would fail then counts as changed, so that it fails at that time, if the run gets there.
    [[nodiscard]] bool has_changed(Tick time) const {
        try {
            return is_change(value_at(time));
        } catch (const RunError&) {
            return true;
        }
    }

    /// Whether it is certain that the change does not come in this span.
    [[nodiscard]] bool is_clear(Tick first, Tick last) const {
        try {
            Frame frame = at(first);
            const Range x = op_.range(frame, last);
            return !is_change(x.low) && !is_change(x.high) && !(x.low < 0 && x.high > 0);
        } catch (const RunError&) {
            return false;
        }
    }

    /// Lengthens its stride while spans are clear, and halves it when one is not.
    [[nodiscard]] Tick gallop(Tick time, Tick until) const {
        Tick stride = ticks_per_unit;
        bool was_clear = false;
        int doubts = 0;
        for (int spans = 0; time < until; ++spans) {
            if (spans == span_budget) {
                return time;
            }
            // Ranges never clear `x - x > 0`. To get past such a stretch, ever longer spans are judged by their ends.
            const Tick grain = Tick{1} << std::min(doubts / doubts_per_doubling, 62);
            stride = std::min(std::max(stride, grain), until - time);
            if (stride > 1 && is_clear(time + 1, time + stride)) {
                time += stride;
                stride = was_clear && stride < last_tick / 2 ? 2 * stride : stride;
                was_clear = true;
                doubts = std::max(doubts - 1, 0);
            } else if (stride > grain) {
                stride = (stride + 1) / 2;
                was_clear = false;
            } else if (has_changed(time + stride)) {
                return bisect(time, time + stride);
            } else {
                time += stride;
                stride = std::max<Tick>(stride, 2);
                ++doubts;
            }
        }
        return never;
    }

    [[nodiscard]] Tick bisect(Tick before, Tick changed) const {
        while (changed - before > 1) {
            const Tick middle = before + (changed - before) / 2;
            (has_changed(middle) ? changed : before) = middle;
        }
        return changed;
    }

    const Op& op_;
    const Reads& reads_;
    const Frame& frame_;
    Change change_;
    double start_;
};

}  // namespace

Tick next_change(const Expr& expr, Frame frame, Change change, Tick until) {
    const Reads& reads = expr.reads();
    until = std::min(until, last_tick);
    for (const Motion* motion : reads.motions) {
        until = std::min(until, motion->known_until());
    }

    if (!reads.continuous || until <= frame.now) {
        return never;
    }
    return Foresight(expr, frame, change).search(frame.now, until);
}

}  // namespace sluice
