// Ties the clock to dates.
#pragma once

#include <sluice/dates.h>
#include <sluice/ticks.h>

namespace sluice {

struct Calendar {
    int64_t seconds_per_unit = 1;
    std::optional<Date> start;  ///< In whole seconds.

    /// A length of time, which may be negative. What the clock cannot hold becomes plus or minus `too_late`.
    [[nodiscard]] Tick ticks(int64_t microseconds) const;
    /// Rounds down.
    [[nodiscard]] int64_t microseconds(Tick ticks) const;
    /// Needs `start`.
    [[nodiscard]] Tick since_start(const Date& date) const {
        return ticks(date.on_clock(start->utc_offset) - start->microseconds);
    }
};

/// Whether a value in a model file is meant as a date, valid or not, and not as a sum.
bool looks_like_date(std::string_view text);

}  // namespace sluice
