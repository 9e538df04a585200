#include "elements/stepped/series.h"

#include <fmt/core.h>

#include "base/text.h"
#include "elements/stepped/units.h"
#include "model/table_columns.h"

namespace sluice {
namespace {

const std::vector<PropertySpec>& column_keys() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> keys{
        {"column", text, "Its name in the file. By default, the port's."},
        {"kind", choice, "What a row means.", "instant", {"instant", "total", "mean"}},
        {"unit", text, "Its unit."},
        {"missing", any, "A code that stands for a missing value, such as -999, or a list of them."},
        {"fill", any, "How to fill gaps: `linear`, `hold`, or a number."},
    };
    return keys;
}

Filling read_filling(const Setup& port) {
    Filling filling;
    if (const Setup missing = port["missing"]; missing.given()) {
        filling.codes = missing.node()->is_list() ? missing.numbers() : std::vector{missing.number()};
    }
    if (const Setup fill = port["fill"]; fill.given()) {
        const double value = fill.value();
        const std::string_view word = kind_of(value) == ValueKind::text ? port.run().values().text_of(value) : "";
        if (word == "linear" || word == "hold") {
            filling.method = word == "linear" ? Filling::Method::linear : Filling::Method::hold;
        } else if (!std::isnan(value)) {
            filling.method = Filling::Method::constant;
            filling.value = value;
        } else {
            fill.error(fmt::format("'fill' cannot be '{}'", fill.node()->text()), "write linear, hold or a number");
        }
    }
    return filling;
}

}  // namespace

ElementType Series::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Stepped::declare();
    type.name = "series";
    type.help = "Gives the columns of a CSV file as records.";
    type.add_properties({
        {.name = "file", .kind = file, .help = "The CSV file.", .required = true},
        {"time", text, "The column of dates, or of numbers in time units.", "time"},
        {.name = "columns",
         .kind = any,
         .help = "Its outputs: a list of columns, or a map of each port to {column, kind, unit, missing, fill}.",
         .required = true},
    });
    type.add_properties(table_format_properties());
    return type;
}

void Series::shape(const Setup& setup) {
    Stepped::shape(setup);
    const Setup columns = setup["columns"];
    const bool detailed = columns.given() && columns.node()->is_map();
    for (const Setup& entry : detailed ? columns.entries() : columns.items()) {
        const std::string_view port = detailed ? entry.key() : entry.text();
        if (!is_name(port)) {
            entry.error(fmt::format("'{}' cannot be the name of a port", port),
                        "name the port apart from its column, as in columns: {rain: {column: Rain (mm)}}");
        }
        outputs_.push_back(&add_output(port));
    }
}

void Series::configure(const Setup& setup) {
    Stepped::configure(setup);
    const std::shared_ptr<const Table> table = setup["file"].table(setup["time"].text());
    if (!table || outputs_.empty()) {
        return;
    }
    std::shared_ptr<const SeriesTimes> times;
    try {
        times = SeriesTimes::read(*table, table->column(setup["time"].text()), table_format(setup), run().settings());
    } catch (const ModelError& error) {
        setup.diagnostics().add(error);
        return;
    }
    const bool detailed = setup["columns"].node()->is_map();
    auto output = outputs_.begin();
    for (const Setup& entry : detailed ? setup["columns"].entries() : setup["columns"].items()) {
        Track& track = (*output++)->track();
        std::string_view column = entry.node()->is_scalar() ? entry.text() : entry.key();
        Filling filling;
        if (detailed && !entry.node()->is_scalar() && !entry.node()->is_null()) {
            const Setup port = entry.with_fields(column_keys());
            column = port["column"].given() ? port["column"].text() : column;
            filling = read_filling(port);
            RecordFormat& format = track.output.format;
            format.kind = port["kind"].choice<RecordKind>();
            format.unit = port["unit"].text();
            if (format.kind == RecordKind::total) {
                format.unit = unit_of_totals(format.unit, seconds(times->interval));
            }
        }
        try {
            columns_.emplace_back(table, times, table->column(column), table_format(setup), filling).lend(track);
        } catch (const ModelError& error) {
            setup.diagnostics().add(error);
        }
    }
}

}  // namespace sluice
