// Utilization.
#pragma once

#include <sluice/archive.h>
#include <sluice/results.h>
#include <sluice/ticks.h>

#include <cmath>

namespace sluice {

/// Adds up busy place-time and place-time on duty. Telling it what it already knows changes nothing, not even a
/// rounding.
class Occupancy {
public:
    /// From `now` on, this many places are busy and this many on duty.
    void set(Tick now, int32_t busy, double on_duty) {
        set_busy(now, busy);
        if (on_duty != on_duty_) {
            duty_time_ = duty_time(now);
            since_ = now;
            on_duty_ = on_duty;
        }
    }
    void set_busy(Tick now, int32_t busy) {
        offset_ += Wide{busy_ - busy} * now;
        busy_ = busy;
    }
    [[nodiscard]] int32_t busy() const { return busy_; }

    /// Undefined if nothing was on duty, or if places were unlimited.
    [[nodiscard]] double utilization(Tick now) const {
        const auto busy_time = static_cast<double>(offset_ + Wide{busy_} * now);
        return std::isfinite(duty_time(now)) ? busy_time / duty_time(now) : undefined;
    }

    void clear(Tick now) {
        offset_ = -Wide{busy_} * now;
        since_ = now;
        duty_time_ = 0;
    }

    void save(Archive& archive) {
        auto high = static_cast<int64_t>(offset_ >> 64);
        auto low = static_cast<uint64_t>(offset_);
        archive("offset_high", high);
        archive("offset_low", low);
        archive("busy", busy_);
        archive("since", since_);
        archive("on_duty", on_duty_);
        archive("duty_time", duty_time_);
        archive.require(high >> 48 == high >> 63 && busy_ >= 0 && since_ >= 0, "a utilization is out of range");
        offset_ = Wide{high} << 64 | low;
    }

private:
    using Wide [[gnu::aligned(8)]] = __int128_t;

    [[nodiscard]] double duty_time(Tick now) const { return duty_time_ + static_cast<double>(now - since_) * on_duty_; }

    Tick since_ = 0;
    double on_duty_ = 0;
    double duty_time_ = 0;
    Wide offset_ = 0;  // The busy place-time, less `busy_` times the time now.
    int32_t busy_ = 0;
};

}  // namespace sluice
