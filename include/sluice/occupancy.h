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
        const auto elapsed = static_cast<double>(now - since_);
        since_ = now;
        busy_time_ += elapsed * busy_;
        duty_time_ += elapsed * on_duty_;
        busy_ = busy;
        on_duty_ = on_duty;
    }

    /// Undefined if nothing was on duty, or if places were unlimited.
    [[nodiscard]] double utilization(Tick now) const {
        const auto elapsed = static_cast<double>(now - since_);
        const double duty_time = duty_time_ + elapsed * on_duty_;
        return std::isfinite(duty_time) ? (busy_time_ + elapsed * busy_) / duty_time : undefined;
    }

    void clear(Tick now) {
        since_ = now;
        busy_time_ = duty_time_ = 0;
    }

    void save(Archive& archive) {
        archive("since", since_);
        archive("busy", busy_);
        archive("on_duty", on_duty_);
        archive("busy_time", busy_time_);
        archive("duty_time", duty_time_);
    }

private:
    Tick since_ = 0;
    double busy_ = 0;
    double on_duty_ = 0;
    double busy_time_ = 0;
    double duty_time_ = 0;
};

}  // namespace sluice
