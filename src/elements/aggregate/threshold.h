// The commonest condition, followed along a line with one division.
#pragma once

#include "elements/aggregate/coordinate.h"

#include <optional>
#include <vector>

namespace sluice {

/// Tests that do not move, joined by `and` with at most one comparison of a coordinate and a level that does not move.
class Threshold {
public:
    /// None if the condition has another form.
    static std::optional<Threshold> of(const Outline& outline);

    /// Looks at the state at the start of a piece. Gives false only if the condition surely does not hold.
    bool may_hold(Tick origin) {
        gap_ = undefined;
        for (const Hoisted& gate : gates_) {
            if (gate(origin) == 0) {
                return false;
            }
        }
        if (coordinate_ == nullptr) {
            return true;
        }
        level_ = (*level_part_)(origin);
        gap_ = sign_ * (coordinate_->value - level_);
        return !(gap_ < 0);
    }

    /// As `Condition::find_rise`, after `may_hold`, where the path is a line.
    double find_rise(bool held, double& fall) const {
        if (std::isnan(gap_)) {
            return unbounded;
        }
        const double slope = sign_ * coordinate_->path.terms[1];
        if (held) [[unlikely]] {
            fall = slope < 0 ? -gap_ / slope : unbounded;
            return unbounded;
        }
        return slope > 0 ? std::abs(gap_) / slope : unbounded;
    }

    /// Puts the end value on the level, or a hair past it.
    void land() const {
        coordinate_->end_value = strict_ ? level_ + sign_ * std::max(0x1p-52 * std::abs(level_), least_push) : level_;
    }
    void prefetch() const { prefetch_lines<1>(gates_.data()); }

private:
    bool add(const Outline& outline);

    std::vector<Hoisted> gates_;
    Coordinate* coordinate_ = nullptr;
    std::optional<Hoisted> level_part_;
    double sign_ = 1;
    double level_ = 0;
    double gap_ = undefined;  // Undefined while there is no crossing to wait for.
    bool strict_ = false;
};

}  // namespace sluice
