#include "elements/flow/arrival_log.h"

#include <sluice/run.h>
#include <sluice/table.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"

namespace sluice {
namespace {

bool is_built_in(std::string_view attribute) { return attribute == "id" || attribute == "age"; }

/// "Service time (min)" becomes service_time_min.
std::string attribute_name(std::string_view header) {
    std::string name;
    for (const char c : lower_case(header)) {
        if (is_name_character(c)) {
            name += c;
        } else if (!name.empty() && name.back() != '_') {
            name += '_';
        }
    }
    return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

/// Reads the columns of one table as script values.
class ColumnReader {
public:
    ColumnReader(const Setup& source, const Table& table)
        : run_(source.run()),
          table_(table),
          format_{source["decimal"].choice<DecimalMark>(), source["date_order"].choice<DateOrder>()} {}

    [[nodiscard]] std::vector<Tick> times(size_t column) const {
        std::vector<Tick> times = has_dates(column) ? since_start(column) : ticks(column);
        if (const auto early = std::ranges::find_if(times, [](Tick time) { return time < 0; }); early != times.end()) {
            throw table_.error_at(column, static_cast<size_t>(early - times.begin()), "this is before the run starts",
                                  has_dates(column) ? "make run.start earlier, or remove the row" : "");
        }
        return times;
    }

    /// A missing cell leaves the attribute unset, so that reading it is an error.
    [[nodiscard]] std::vector<double> values(size_t column) const {
        std::vector<double> values(table_.rows(), unset);
        const Table::Kind kind = table_.kind(column);
        const auto numbers = kind == Table::Kind::numbers ? table_.numbers(column, format_) : std::span<const double>();
        for (size_t row = 0; row < values.size(); ++row) {
            if (kind == Table::Kind::numbers) {
                values[row] = std::isnan(numbers[row]) ? unset : numbers[row];
            } else if (!table_.missing(column, row)) {
                const std::string text = table_.text(column, row);
                const auto clock = kind == Table::Kind::clock_times ? parse_clock(text) : std::nullopt;
                values[row] = clock ? to_units(from_microseconds(*clock)) : run_.values().text(text);
            }
        }
        return values;
    }

private:
    [[nodiscard]] bool has_dates(size_t column) const {
        return table_.kind(column) == Table::Kind::dates || table_.kind(column) == Table::Kind::clock_times;
    }

    [[nodiscard]] Tick from_microseconds(int64_t microseconds) const {
        const auto unit = static_cast<long double>(run_.settings().seconds_per_unit * microseconds_per_second);
        const long double ticks = std::roundl(static_cast<long double>(microseconds) * ticks_per_unit / unit);
        return ticks < 0 ? -1 : static_cast<Tick>(std::min<long double>(ticks, too_late));
    }

    [[nodiscard]] std::vector<Tick> ticks(size_t column) const {
        std::vector<Tick> times;
        for (const double time : table_.numbers(column, format_)) {
            if (std::isnan(time)) {
                throw table_.error_at(column, times.size(), "this arrival has no time");
            }
            times.push_back(time < 0 ? -1 : to_ticks(time));
        }
        if (const auto start = run_.settings().start; start && !times.empty() && format_.dates != DateOrder::none) {
            const auto [least, most] = std::ranges::minmax(table_.numbers(column, format_));
            if (may_be_dates(least, most, *start * microseconds_per_second)) {
                throw table_.error_at(
                    column, 0, "these times look like dates that were saved as numbers",
                    "save them as 2024-03-31 08:30; if they count from run.start, state date_order: none");
            }
        }
        return times;
    }

    [[nodiscard]] std::vector<Tick> since_start(size_t column) const {
        const std::span<const Date> dates = table_.dates(column, format_);
        const bool clock_only = table_.kind(column) == Table::Kind::clock_times;
        const std::optional<int64_t> start = run_.settings().start;
        if (!start && !clock_only) {
            const int64_t first = std::ranges::min(dates, {}, &Date::microseconds).microseconds;
            throw table_.error_at(column, 0, "the arrivals have dates, but the model has no run.start",
                                  fmt::format("add run.start: {}", format_date(first).substr(0, 10)));
        }
        int64_t zero = start.value_or(0) * microseconds_per_second;
        zero = clock_only ? (zero % microseconds_per_day + microseconds_per_day) % microseconds_per_day : zero;
        std::vector<Tick> times;
        for (const Date& date : dates) {
            times.push_back(from_microseconds(date.on_clock(dates.front().utc_offset) - zero));
        }
        return times;
    }

    Run& run_;
    const Table& table_;
    TableFormat format_;
};

}  // namespace

ArrivalLog::ArrivalLog(const Setup& source) {
    const Setup arrivals = source["arrivals"];
    try {
        if (!arrivals.node()->is_scalar()) {
            read_list(arrivals);
        } else if (const std::shared_ptr<const Table> table = arrivals.table(source["time_column"].text())) {
            read_table(source, *table);
        }
    } catch (const ModelError& error) {
        source.diagnostics().add(error);
    }
    rows_.resize(times_.size());
    std::iota(rows_.begin(), rows_.end(), 0);
    std::ranges::stable_sort(rows_, {}, [&](size_t row) { return times_[row]; });
}

std::vector<double>& ArrivalLog::column(const Setup& setup, std::string_view name) {
    const uint32_t slot = setup.provide_attribute(name);
    const auto found = std::ranges::find(attributes_, slot, &Attribute::slot);
    return found != attributes_.end() ? found->values : attributes_.emplace_back(Attribute{slot, {}}).values;
}

void ArrivalLog::read_list(const Setup& arrivals) {
    const std::vector<Setup> rows = arrivals.items();
    for (const Setup& row : rows) {
        for (const Setup& field : row.entries()) {
            if (is_built_in(field.key())) {
                field.error(fmt::format("item.{} is built in, so an arrival cannot set it", field.key()),
                            "use another name");
            } else if (field.key() != "time") {
                std::vector<double>& values = column(field, field.key());
                values.resize(rows.size(), unset);
                values[times_.size()] = field.value();
            }
        }
        if (!row["time"].given()) {
            row.error("this arrival has no time", "write it as {time: 5, ...}");
        }
        times_.push_back(row["time"].ticks());
    }
}

void ArrivalLog::read_table(const Setup& source, const Table& table) {
    const ColumnReader reader(source, table);
    const size_t time_column = table.column(source["time_column"].text());
    for (size_t index = 0; index < table.names().size(); ++index) {
        const std::string& header = table.names()[index];
        std::string name = attribute_name(header);
        if (is_built_in(name)) {
            source["arrivals"].warning(
                fmt::format("item.{0} is built in, so the column '{1}' is item.logged_{0}", name, header),
                "rename the column to silence this");
            name.insert(0, "logged_");
        }
        if (index == time_column || name.empty()) {
            continue;
        }
        const std::vector<double> values = reader.values(index);
        column(source, name) = values;
        if (header != name && is_name(header) && !is_built_in(header)) {
            column(source, header) = values;
        }
    }
    times_ = reader.times(time_column);
}

std::vector<Tick> ArrivalLog::sorted_times() const {
    std::vector<Tick> times = times_;
    std::ranges::sort(times);
    return times;
}

}  // namespace sluice
