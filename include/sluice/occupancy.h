// Utilization.
#pragma once

#include <sluice/archive.h>
#include <sluice/results.h>
#include <sluice/ticks.h>

#include <cmath>

namespace sluice {

/// The integral over time of a level that changes in steps.
class StepIntegral {
public:
    void set(Tick now, double level) {
        sum_ = until(now);
        since_ = now;
        level_ = level;
    }
    [[nodiscard]] double level() const { return level_; }
    [[nodiscard]] double until(Tick now) const { return sum_ + static_cast<double>(now - since_) * level_; }
    void clear(Tick now) {
        since_ = now;
        sum_ = 0;
    }
    void save(Archive& archive) {
        archive("since", since_);
        archive("level", level_);
        archive("sum", sum_);
    }

private:
    Tick since_ = 0;
    double level_ = 0;
    double sum_ = 0;
};

/// Adds up busy place-time and place-time on duty.
class Occupancy {
public:
    /// From `now` on, this many places are busy and this many on duty.
    void set(Tick now, double busy, double on_duty) {
        busy_.set(now, busy);
        on_duty_.set(now, on_duty);
    }
    void set_busy(Tick now, double busy) { busy_.set(now, busy); }

    /// Undefined if nothing was on duty, or if places were unlimited.
    [[nodiscard]] double utilization(Tick now) const {
        return std::isfinite(on_duty_.until(now)) ? busy_.until(now) / on_duty_.until(now) : undefined;
    }

    void clear(Tick now) {
        busy_.clear(now);
        on_duty_.clear(now);
    }

    void save(Archive& archive) {
        archive("busy", busy_);
        archive("on_duty", on_duty_);
    }

private:
    StepIntegral busy_;
    StepIntegral on_duty_;
};

}  // namespace sluice
