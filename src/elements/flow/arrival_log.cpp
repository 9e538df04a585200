#include "elements/flow/arrival_log.h"

#include <sluice/run.h>
#include <sluice/table.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "model/table_columns.h"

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
        : run_(source.run()), table_(table), format_(table_format(source)) {}

    [[nodiscard]] std::vector<Tick> times(size_t column) const {
        std::vector<Tick> times = table_times(table_, column, format_, run_.settings());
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
                values[row] =
                    clock ? to_units(ticks_in_microseconds(*clock, run_.settings())) : run_.values().text(text);
            }
        }
        return values;
    }

private:
    [[nodiscard]] bool has_dates(size_t column) const {
        return table_.kind(column) == Table::Kind::dates || table_.kind(column) == Table::Kind::clock_times;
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
