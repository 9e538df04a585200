// Utilization.
#pragma once

#include <sluice/archive.h>
#include <sluice/results.h>
#include <sluice/ticks.h>

#include <cmath>

namespace sluice {

/// Adds up busy place-time and place-time on duty.
class Occupancy {
public:
    /// From `now` on, this many places are busy and this many on duty.
    void set(Tick now, double busy, double on_duty) {
        busy_time_ = busy_time(now);
        duty_time_ = duty_time(now);
        steps_ = 0;
        step_times_ = 0;
        since_ = now;
        busy_ = busy;
        on_duty_ = on_duty;
    }
    /// One place more, or one fewer, is busy. These are much cheaper than `set`.
    void add_busy(Tick now) {
        ++steps_;
        step_times_ -= static_cast<uint64_t>(now);
    }
    void remove_busy(Tick now) {
        --steps_;
        step_times_ += static_cast<uint64_t>(now);
    }

    /// Undefined if nothing was on duty, or if places were unlimited.
    [[nodiscard]] double utilization(Tick now) const {
        return std::isfinite(duty_time(now)) ? busy_time(now) / duty_time(now) : undefined;
    }

    void clear(Tick now) {
        set(now, busy_ + static_cast<double>(steps_), on_duty_);
        busy_time_ = duty_time_ = 0;
    }

    void save(Archive& archive) {
        auto high = static_cast<int64_t>(step_times_ >> 64);
        auto low = static_cast<uint64_t>(step_times_);
        archive.within("step_times_high", high, INT32_MIN, INT32_MAX);
        archive("step_times_low", low);
        step_times_ = Wide{high} << 64 | low;
        archive.within("steps", steps_, INT32_MIN, INT32_MAX);
        archive.within("since", since_, 0, last_tick);
        archive("busy", busy_);
        archive("on_duty", on_duty_);
        archive("busy_time", busy_time_);
        archive("duty_time", duty_time_);
    }

private:
    using Wide = __int128_t;

    [[nodiscard]] double busy_time(Tick now) const {
        const double by_steps =
            steps_ == 0 && step_times_ == 0 ? 0 : static_cast<double>(step_times_ + Wide{steps_} * now);
        return busy_time_ + static_cast<double>(now - since_) * busy_ + by_steps;
    }
    [[nodiscard]] double duty_time(Tick now) const { return duty_time_ + static_cast<double>(now - since_) * on_duty_; }

    Wide step_times_ = 0;  // The times of the steps down since `set`, less those of the steps up.
    int64_t steps_ = 0;
    Tick since_ = 0;
    double busy_ = 0;
    double on_duty_ = 0;
    double busy_time_ = 0;
    double duty_time_ = 0;
};

}  // namespace sluice
