#include "report/csv.h"

#include <sluice/dates.h>
#include <sluice/model.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"

namespace sluice {
namespace {

/// The columns that records and traces share: `replication,time` first, and `date` last if there is a calendar.
class TimedRows {
public:
    TimedRows(const Model& model, TextSink sink, std::string_view columns)
        : settings_(model.settings()), sink_(std::move(sink)) {
        sink_(fmt::format("replication,time,{}{}\n", columns, settings_.start ? ",date" : ""));
    }

    template <class Row, class PutCells>
    void write(std::span<const Row> rows, PutCells put_cells) const {
        TextBuffer out(sink_);
        // Neighbouring rows often share their time, which is the costliest part to write.
        const Row* previous = nullptr;
        std::array<char, 2 * TextBuffer::longest_number> start{};
        const char* start_end = start.data();
        std::string end;
        for (const Row& row : rows) {
            if (previous == nullptr || row.time != previous->time || row.replication != previous->replication) {
                start_end = fmt::format_to(start.data(), FMT_COMPILE("{},{},"), row.replication, to_units(row.time));
                if (settings_.start) end.assign(",").append(date_at(row.time));
            }
            previous = &row;
            out.put({start.data(), start_end});
            put_cells(out, row);
            out.put(end);
            out.end_line();
        }
        out.flush();
    }

private:
    /// Empty past the last date that has four digits in its year.
    [[nodiscard]] std::string date_at(Tick time) const {
        constexpr int64_t year_10000 = 2'932'897 * microseconds_per_day;
        const __int128_t scaled = static_cast<__int128_t>(time) * settings_.seconds_per_unit * microseconds_per_second;
        const __int128_t moment =
            (scaled + ticks_per_unit / 2) / ticks_per_unit + *settings_.start * microseconds_per_second;
        return moment < year_10000 ? format_date(static_cast<int64_t>(moment)) : "";
    }

    RunSettings settings_;
    TextSink sink_;
};

}  // namespace

void put_csv_text(TextBuffer& out, std::string_view text) {
    const std::string_view visible = trim(text);
    const char first = visible.empty() ? ' ' : visible.front();
    const bool formula = first == '=' || first == '+' || first == '-' || first == '@';
    // Some spreadsheets also split at semicolons and tabs.
    const bool quoted = std::ranges::any_of(
        text, [](char c) { return c == '"' || c == ',' || c == ';' || c == '\t' || c == '\r' || c == '\n'; });
    if (quoted) out.put('"');
    if (formula) out.put('\'');
    if (!quoted) {
        out.put(text);
        return;
    }
    for (const char c : text) {
        if (c == '"') out.put(c);
        out.put(c);
    }
    out.put('"');
}

void put_csv_number(TextBuffer& out, double value) {
    if (!std::isnan(value)) out.put_number(value);
}

std::function<void(std::span<const RecordRow>)> records_csv(const Model& model, TextSink sink) {
    return [table = TimedRows(model, std::move(sink), "name,value")](std::span<const RecordRow> rows) {
        table.write(rows, [](TextBuffer& out, const RecordRow& row) {
            put_csv_text(out, row.name);
            out.put(',');
            if (row.text != nullptr) {
                put_csv_text(out, *row.text);
            } else {
                put_csv_number(out, row.value);
            }
        });
    };
}

std::function<void(std::span<const TraceRow>)> trace_csv(const Model& model, TextSink sink) {
    return [table = TimedRows(model, std::move(sink), "element,event,item")](std::span<const TraceRow> rows) {
        table.write(rows, [](TextBuffer& out, const TraceRow& row) {
            put_csv_text(out, row.element);
            out.put(',');
            out.put(to_string(row.moment));
            out.put(',');
            out.put_number(row.item);
        });
    };
}

}  // namespace sluice
