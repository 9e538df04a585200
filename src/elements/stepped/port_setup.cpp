#include "elements/stepped/port_setup.h"

#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>
#include <cmath>

#include "script/syntax.h"

namespace sluice {
namespace {

void append_numbers(const Values& values, double value, std::vector<double>& numbers) {
    if (kind_of(value) != ValueKind::list) {
        numbers.push_back(value);
        return;
    }
    for (const double entry : values.list_of(value)) {
        append_numbers(values, entry, numbers);
    }
}

}  // namespace

const std::vector<PropertySpec>& port_keys(Direction direction) {
    using enum PropertySpec::Kind;
    const auto with_common = [](std::vector<PropertySpec> keys) {
        keys.insert(keys.begin(), {{"kind", choice, "What a record means.", "instant", {"instant", "total", "mean"}},
                                   {"unit", text, "Its unit."},
                                   {"shape", any, "The sizes of an array, up to three."},
                                   {"fields", list, "The names of the values in each cell."}});
        return keys;
    };
    static const std::vector<PropertySpec> inputs =
        with_common({{"ahead", duration, "It is read this far ahead of the step.", "0"},
                     {"over", duration, "The interval that a total or a mean covers. By default, one step."}});
    static const std::vector<PropertySpec> outputs = with_common({{"initial", any, "Its record at 0."}});
    return direction == Direction::input ? inputs : outputs;
}

RecordFormat read_format(const Setup& port) {
    RecordFormat format;
    if (port["kind"].given()) {
        format.kind = port["kind"].choice<RecordKind>();
    }
    format.unit = port["unit"].text();
    for (const Setup& field : port["fields"].items()) {
        if (!is_script_name(field.text()) || std::ranges::count(format.fields, field.text()) != 0) {
            field.error(fmt::format("'{}' cannot be the name of a field", field.text()), "give each a name of its own");
        }
        format.fields.emplace_back(field.text());
    }
    const Setup shape = port["shape"];
    if (!shape.given()) {
        return format;
    }
    const std::vector<double> sizes = shape.node()->is_list() ? shape.numbers() : std::vector{shape.number(1)};
    auto width = static_cast<double>(format.width());
    for (const double size : sizes) {
        width *= size;
        if (!(size >= 1) || size != std::floor(size) || sizes.size() > 3 || width > limits::list_entries) {
            shape.error(
                fmt::format("a shape is one to three whole sizes, for at most {} numbers", limits::list_entries),
                "write it like [20, 30]");
            format.shape.clear();
            break;
        }
        format.shape.push_back(static_cast<size_t>(size));
    }
    return format;
}

std::vector<double> read_initial(const Setup& initial, size_t width) {
    std::vector<double> record;
    if (initial.given()) {
        append_numbers(initial.run().values(), initial.value(), record);
        if ((record.size() != 1 && record.size() != width) ||
            std::ranges::any_of(record, [](double each) { return std::isnan(each); })) {
            initial.error(width == 1 ? "'initial' must be a number"
                                     : fmt::format("'initial' must be one number, or all {} of a record", width));
        }
        record.resize(width, record.empty() ? 0 : record[0]);
    }
    return record;
}

}  // namespace sluice
