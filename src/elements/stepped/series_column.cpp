#include "elements/stepped/series_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "elements/stepped/runner.h"
#include "model/table_columns.h"

namespace sluice {
namespace {

/// A series of dates is regular if nine rows in ten are the shortest interval apart, and the rest a multiple of it.
void find_holes(SeriesTimes& times, bool dated) {
    const std::vector<Tick>& stamps = times.stamps;
    Tick shortest = never;
    for (size_t row = 1; row < stamps.size(); ++row) {
        shortest = std::min(shortest, stamps[row] - stamps[row - 1]);
    }
    bool multiples = true;
    for (size_t row = 1; row < stamps.size(); ++row) {
        if (const Tick gap = stamps[row] - stamps[row - 1]; gap != shortest) {
            times.after_holes.push_back(row);
            multiples = multiples && gap % shortest == 0;
        }
    }
    const bool regular = dated && multiples && 10 * times.after_holes.size() < stamps.size();
    times.interval = stamps.size() > 1 && (times.after_holes.empty() || regular) ? shortest : 0;
    if (!regular) {
        times.after_holes.clear();
    }
}

void fill_gaps(const Filling& filling, const std::vector<Tick>& stamps, std::vector<double>& values) {
    const auto is_gap = [](double value) { return std::isnan(value); };
    for (size_t begin = 0; begin < values.size(); ++begin) {
        const auto end = static_cast<size_t>(
            std::find_if_not(values.begin() + static_cast<ptrdiff_t>(begin), values.end(), is_gap) - values.begin());
        for (size_t row = begin; row < end; ++row) {
            if (filling.method == Filling::Method::constant) {
                values[row] = filling.value;
            } else if (filling.method == Filling::Method::hold && begin > 0) {
                values[row] = values[begin - 1];
            } else if (filling.method == Filling::Method::linear && begin > 0 && end < values.size()) {
                const double share = static_cast<double>(stamps[row] - stamps[begin - 1]) /
                                     static_cast<double>(stamps[end] - stamps[begin - 1]);
                values[row] = values[begin - 1] + (values[end] - values[begin - 1]) * share;
            }
        }
        begin = end;
    }
}

}  // namespace

std::shared_ptr<const SeriesTimes> SeriesTimes::read(const Table& table, size_t column, TableFormat format,
                                                     const RunSettings& settings) {
    const std::string key =
        fmt::format("times {} {} {} {} {}", column, static_cast<int>(format.dates), static_cast<int>(format.decimal),
                    settings.seconds_per_unit, settings.start.value_or(INT64_MIN));
    return table.remember<SeriesTimes>(key, [&] {
        SeriesTimes times{.key = key, .column = column, .stamps = table_times(table, column, format, settings)};
        if (times.stamps.empty()) {
            throw table.error_at(column, SIZE_MAX, "there are no rows under the header");
        }
        for (size_t row = 0; row < times.stamps.size(); ++row) {
            const Tick stamp = times.stamps[row];
            if (!is_stamp(stamp) || stamp > last_tick / 2) {
                throw table.error_at(column, row, "this is too far from the start of the run",
                                     "use a longer time_unit");
            }
            if (row > 0 && stamp <= times.stamps[row - 1]) {
                throw table.error_at(column, row,
                                     fmt::format("the time {} {} {} in the row before", table.text(column, row),
                                                 stamp == times.stamps[row - 1] ? "repeats" : "goes backward from",
                                                 table.text(column, row - 1)),
                                     "sort the rows from the earliest on, with one row for each time");
            }
        }
        find_holes(times, table.kind(column) == Table::Kind::dates);
        return times;
    });
}

struct SeriesColumn::Data {
    std::vector<Tick> stamps;
    std::vector<double> values;
    std::vector<size_t> holes;  // The records that stand for rows left out.
    std::vector<size_t> suspects;
};

SeriesColumn::SeriesColumn(std::shared_ptr<const Table> table, std::shared_ptr<const SeriesTimes> times, size_t column,
                           TableFormat format, Filling filling)
    : table_(std::move(table)),
      times_(std::move(times)),
      column_(column),
      format_(format),
      filling_(std::move(filling)) {}

void SeriesColumn::lend(Track& track) {
    // An instant can be interpolated across rows that are left out, but a total or a mean would be stretched over them.
    const bool marks_holes = track.output.format.covers_interval();
    const std::string key =
        fmt::format("values {} {} {} {} {} {}", column_, times_->key, marks_holes, static_cast<int>(filling_.method),
                    filling_.value, fmt::join(filling_.codes, " "));
    data_ = table_->remember<Data>(key, [&] {
        Data data;
        const std::span<const double> numbers = table_->numbers(column_, format_);
        for (size_t row = 0; row < numbers.size(); ++row) {
            if (marks_holes && std::ranges::binary_search(times_->after_holes, row)) {
                // A long hole gets one record for its tail, so that a mistyped year cannot fill the memory.
                constexpr int most_in_a_hole = 100'000;
                for (int count = 0;
                     count < most_in_a_hole && data.stamps.back() + times_->interval < times_->stamps[row]; ++count) {
                    data.holes.push_back(data.stamps.size());
                    data.stamps.push_back(data.stamps.back() + times_->interval);
                    data.values.push_back(NAN);
                }
            }
            data.stamps.push_back(times_->stamps[row]);
            data.values.push_back(std::ranges::count(filling_.codes, numbers[row]) != 0 ? NAN : numbers[row]);
        }
        fill_gaps(filling_, data.stamps, data.values);
        for (size_t index = 0; index < data.values.size(); ++index) {
            if (!(data.values[index] >= 0)) {
                data.suspects.push_back(index);
            }
        }
        return data;
    });
    const std::vector<Tick>& stamps = data_->stamps;
    track.records.borrow(stamps, data_->values);
    track.last_span = stamps.size() > 1 ? stamps.back() - stamps[stamps.size() - 2] : 0;
    track.recording = this;
}

std::span<const size_t> SeriesColumn::suspects() const { return data_->suspects; }

ModelError SeriesColumn::bad_record(size_t index, double least, std::string_view reader) const {
    const auto hole = std::ranges::lower_bound(data_->holes, index);
    const size_t row = index - static_cast<size_t>(hole - data_->holes.begin());
    const std::string cure = filling_.method == Filling::Method::none
                                 ? "complete the data, or give the column fill: linear, fill: hold or fill: 0"
                                 : "a gap at the edge of the data can only be filled with a number";
    if (hole != data_->holes.end() && *hole == index) {
        return table_->error_at(times_->column, row,
                                fmt::format("rows are missing before this one, and {} needs them", reader), cure);
    }
    if (const double value = data_->values[index]; !std::isnan(value)) {
        return table_->error_at(column_, row, fmt::format("{} needs {} or more, not {}", reader, least, value),
                                fmt::format("if it stands for a missing value, give the column missing: {}", value));
    }
    return table_->error_at(
        column_, row,
        fmt::format("the value for {} is missing, and {} needs it", table_->text(times_->column, row), reader), cure);
}

ModelError SeriesColumn::out_of_range(Tick time, std::string_view reader) const {
    const bool early = time < data_->stamps.front();
    const size_t row = early ? 0 : table_->rows() - 1;
    return table_->error_at(
        times_->column, row,
        fmt::format("the data {} {}, at time {}, but {} needs it {} time {}", early ? "starts with" : "ends with",
                    table_->text(times_->column, row), time_text(times_->stamps[row]), reader, early ? "from" : "up to",
                    time_text(time)),
        early ? "make run.start later, or extend the data" : "make run.until earlier, or extend the data");
}

}  // namespace sluice
