#include "model/table_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

std::vector<Tick> times_from_numbers(const Table& table, size_t column, TableFormat format,
                                     const RunSettings& settings) {
    const std::span<const double> numbers = table.numbers(column, format);
    std::vector<Tick> times;
    for (const double time : numbers) {
        if (std::isnan(time)) {
            throw table.error_at(column, times.size(), "this row has no time");
        }
        times.push_back(time < 0 ? -std::min(to_ticks(-time), too_late) : to_ticks(time));
    }
    if (settings.start && !times.empty() && format.dates != DateOrder::none) {
        const auto [least, most] = std::ranges::minmax(numbers);
        if (may_be_dates(least, most, *settings.start * microseconds_per_second)) {
            throw table.error_at(column, 0, "these times look like dates that were saved as numbers",
                                 "save them as 2024-03-31 08:30; if they count from run.start, state date_order: none");
        }
    }
    return times;
}

std::vector<Tick> times_from_dates(const Table& table, size_t column, TableFormat format, const RunSettings& settings) {
    const std::span<const Date> dates = table.dates(column, format);
    const bool clock_only = table.kind(column) == Table::Kind::clock_times;
    if (!settings.start && !clock_only) {
        const int64_t first = std::ranges::min(dates, {}, &Date::microseconds).microseconds;
        throw table.error_at(column, 0, "the rows have dates, but the model has no run.start",
                             fmt::format("add run.start: {}", format_date(first).substr(0, 10)));
    }
    int64_t zero = settings.start.value_or(0) * microseconds_per_second;
    zero = clock_only ? (zero % microseconds_per_day + microseconds_per_day) % microseconds_per_day : zero;
    std::vector<Tick> times;
    for (const Date& date : dates) {
        times.push_back(ticks_in_microseconds(date.on_clock(dates.front().utc_offset) - zero, settings));
    }
    return times;
}

}  // namespace

std::vector<PropertySpec> table_format_properties() {
    using enum PropertySpec::Kind;
    return {
        {"date_order",
         choice,
         "How the CSV file writes 01/02/2024, where its dates do not tell; none if its times are plain numbers.",
         "auto",
         {"auto", "day_first", "month_first", "none"}},
        {"decimal",
         choice,
         "The CSV file's decimal mark, where its numbers do not tell.",
         "auto",
         {"auto", "point", "comma"}},
    };
}

TableFormat table_format(const Setup& setup) {
    return {setup["decimal"].choice<DecimalMark>(), setup["date_order"].choice<DateOrder>()};
}

std::vector<Tick> table_times(const Table& table, size_t column, TableFormat format, const RunSettings& settings) {
    const Table::Kind kind = table.kind(column);
    const bool dated = table.rows() != 0 && (kind == Table::Kind::dates || kind == Table::Kind::clock_times);
    return dated ? times_from_dates(table, column, format, settings)
                 : times_from_numbers(table, column, format, settings);
}

Tick ticks_in_microseconds(int64_t microseconds, const RunSettings& settings) {
    const auto unit = static_cast<long double>(settings.seconds_per_unit * microseconds_per_second);
    const long double ticks = std::roundl(static_cast<long double>(microseconds) * ticks_per_unit / unit);
    return static_cast<Tick>(std::clamp<long double>(ticks, -too_late, too_late));
}

}  // namespace sluice
