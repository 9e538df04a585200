// Dates as people write them. The machine's time zone plays no part.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sluice {

constexpr int64_t microseconds_per_second = 1'000'000;
constexpr int64_t microseconds_per_day = 86'400 * microseconds_per_second;

/// A reading of a calendar and a clock on which every day has 24 hours.
struct Date {
    int64_t microseconds = 0;           ///< Since the start of 1970-01-01 on the same clock.
    std::optional<int32_t> utc_offset;  ///< In seconds, if one was written.

    /// What a clock at `offset` shows at this moment. A date with no offset of its own is taken as it stands.
    [[nodiscard]] int64_t on_clock(std::optional<int32_t> offset) const {
        return microseconds + (offset && utc_offset ? (*offset - *utc_offset) * microseconds_per_second : 0);
    }
};

/// How to read 01/02/2024. `none` says that a table's numbers are not dates in disguise.
enum class DateOrder : uint8_t { unknown, day_first, month_first, none };

/// Reads 2024-03-01, 2024/3/1, 1 Mar 2024, March 1, 2024, 1.3.2024 and 3/1/24, each with an optional time and offset.
/// With an unknown order, a date that could be read two ways gives nothing.
std::optional<Date> parse_date(std::string_view text, DateOrder order = DateOrder::unknown);

/// Reads 08:30, 8:30:15.5 and 8:30 pm as microseconds from midnight. Hours may pass 24.
std::optional<int64_t> parse_clock(std::string_view text);

/// Whether a column that runs from `least` to `most` may be dates near `start`, saved as a spreadsheet's day numbers
/// (45366.5) or as digits alone (20240315).
bool may_be_dates(double least, double most, int64_t start);

/// Midnight at the start of the day, or nothing if the calendar has no such day.
std::optional<int64_t> make_date(int year, int month, int day);
int year_of(int64_t microseconds);
/// 1 to 12 for an English month's name or its first three letters or more, else 0.
int month_number(std::string_view name);
/// The same for weekdays: Monday is 1.
int weekday_number(std::string_view name);

/// `2024-03-01T08:30:00`, with a fraction of a second only if there is one.
std::string format_date(int64_t microseconds);

}  // namespace sluice
