#include "script/where.h"

#include <sluice/run.h>

#include <fmt/core.h>

#include <array>

namespace sluice {

std::string_view kind_name(ValueKind kind) {
    static constexpr std::array<std::string_view, 5> names{"a number", "no value", "text", "an element", "a list"};
    return names.at(static_cast<size_t>(kind));
}

std::string mention(const Run& run, double value) {
    switch (kind_of(value)) {
        case ValueKind::number: return std::isnan(value) ? "something that is not a number" : fmt::format("{}", value);
        case ValueKind::text: return fmt::format("the text \"{}\"", run.describe(value));
        case ValueKind::element: return fmt::format("the element '{}'", run.describe(value));
        default: return std::string(kind_name(kind_of(value)));
    }
}

void Where::fail(const std::string& cause, std::string hint) const {
    const Place place = origin->source.place_at(offset);
    ScriptFailure failure(
        place.line == 0 ? cause : fmt::format("{} ({}:{}:{})", cause, *origin->file, place.line, place.column),
        std::move(hint));
    failure.reason = cause;
    failure.offset = offset;
    throw failure;  // NOLINT(misc-throw-by-value-catch-by-reference)
}

void Where::refuse(double value, std::string_view wanted) const {
    fail(fmt::format("expected {} but found {}", wanted, mention(run(), value)),
         kind_of(value) == ValueKind::unset ? "make every path through the script or `on_message` return a value" : "");
}

void Where::refuse_kind(double value, ValueKind kind) const { refuse(value, kind_name(kind)); }

void Where::refuse_index(double index, size_t size) const {
    if (number(index) != std::floor(index)) {
        fail(fmt::format("an index must be a whole number, not {}", index), "round it with floor()");
    }
    fail(fmt::format("there is no entry {} among {}", index, size),
         size == 0 ? "test len() first" : fmt::format("entries are counted from 0 to {}", size - 1));
}

const std::vector<double>& Where::list(double value) const {
    return run().values().list_of(as(ValueKind::list, value));
}

}  // namespace sluice
