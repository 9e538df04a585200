// The integer clock.
#pragma once

#include <cstdint>
#include <limits>

namespace sluice {

/// A time or a duration. Whole numbers make ties exact: ten steps of 0.1 end at 1.
using Tick = int64_t;

constexpr Tick ticks_per_unit = 8'640'000'000;
/// The clock may not pass this.
constexpr Tick last_tick = 1'000'000'000 * ticks_per_unit;
/// Stands for every finite time after `last_tick`. It can be scheduled; reaching it fails the run.
constexpr Tick too_late = last_tick + 1;
/// An infinite duration, or a time that does not come.
constexpr Tick never = std::numeric_limits<Tick>::max();

constexpr double to_units(Tick ticks) { return static_cast<double>(ticks) / ticks_per_unit; }

/// Rounds a number of ticks that is not negative to the nearest whole one.
constexpr Tick round_ticks(double ticks) {
    if (ticks <= static_cast<double>(last_tick)) [[likely]] {
        return static_cast<Tick>(ticks + 0.5);  // NOLINT(bugprone-incorrect-roundings): never negative
    }
    return ticks == std::numeric_limits<double>::infinity() ? never : too_late;
}

/// `units` must not be negative.
constexpr Tick to_ticks(double units) { return round_ticks(units * ticks_per_unit); }

/// `time + delay`, which stops at `too_late` where it would wrap around. Neither may be negative.
constexpr Tick after(Tick time, Tick delay) {
    const uint64_t sum = static_cast<uint64_t>(time) + static_cast<uint64_t>(delay);
    if (sum <= static_cast<uint64_t>(last_tick)) [[likely]] {
        return static_cast<Tick>(sum);
    }
    return time == never || delay == never ? never : too_late;
}

}  // namespace sluice
