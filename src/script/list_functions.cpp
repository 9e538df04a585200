// Functions that measure, search and make lists.
#include <sluice/limits.h>

#include "script/context.h"
#include "script/functions.h"
#include "script/lists.h"
#include "script/sequence.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

size_t list_size(double count, const Where& where) {
    if (count > static_cast<double>(limits::list_entries)) {
        where.fail(fmt::format("a list can hold at most {} entries", limits::list_entries));
    }
    return count > 0 ? static_cast<size_t>(count) : 0;
}

double find_entry(const Arguments& given) {
    const std::vector<double>& items = given.list(0);
    const Values& values = given.where.run().values();
    const auto found = std::ranges::find_if(items, [&](double item) { return equal_values(values, item, given[1]); });
    return found == items.end() ? -1 : static_cast<double>(found - items.begin());
}

Operand length_of(Call& call) {
    if (const Symbol array = find_symbol(call.builder, *call.argument(0)); array.kind == Symbol::Kind::array) {
        return call.builder.constant(static_cast<double>(array.entries.size()), call.node.offset);
    }
    return call.plain(Type::number, {call.as(Type::list, 0)},
                      [](const Arguments& given) { return static_cast<double>(given.list(0).size()); });
}

Operand list_and_value(Call& call, Type type, double (*compute)(const Arguments&)) {
    return call.plain(type, {call.as(Type::list, 0), call.value(1)}, compute);
}

double appended(const Arguments& given) {
    list_size(static_cast<double>(given.list(0).size() + 1), given.where);
    given.result() = given.list(0);
    given.result().push_back(given[1]);
    return given.scratch;
}

double removed(const Arguments& given) {
    std::vector<double>& items = given.result() = given.list(0);
    items.erase(items.begin() + static_cast<ptrdiff_t>(given.where.position(given[1], items.size())));
    return given.scratch;
}

Operand repeated(Call& call) {
    return call.plain(Type::list, {call.value(0), call.number(1)}, [](const Arguments& given) {
        if (!(given[1] >= 0) || given[1] != std::floor(given[1])) {
            given.where.refuse(given[1], "a whole number of entries");
        }
        given.result().assign(list_size(given[1], given.where), given[0]);
        return given.scratch;
    });
}

Operand counted(Call& call) {
    const std::array<Operand, 3> bounds = sequence_bounds(call.builder, call.node);
    return call.plain(Type::list, {bounds.begin(), bounds.end()}, [](const Arguments& given) {
        const Sequence steps(given[0], given[1], given[2], given.where);
        std::vector<double>& items = given.result();
        items.resize(list_size(steps.count, given.where));
        for (size_t i = 0; i < items.size(); ++i) {
            items[i] = steps[static_cast<double>(i)];
        }
        return given.scratch;
    });
}

Operand has_attribute(Call& call) {
    const Operand attribute = call.value(0);
    if (attribute.attribute < 0) {
        throw ScriptError(attribute.offset, "has() tests an attribute", "write has(item.NAME)");
    }
    return attribute_is_set(call.builder, attribute);
}

std::vector<Function> list_functions() {
    return {
        {"len", {"list"}, "The number of entries in a list or an array.", length_of},
        {"contains",
         {"list", "value"},
         "Whether the value is in the list.",
         [](Call& call) {
             return list_and_value(call, Type::truth,
                                   [](const Arguments& given) { return static_cast<double>(find_entry(given) >= 0); });
         }},
        {"index_of",
         {"list", "value"},
         "Where the value first stands in the list, or -1.",
         [](Call& call) { return list_and_value(call, Type::number, find_entry); }},
        {"append",
         {"list", "value"},
         "A copy of the list with the value at its end.",
         [](Call& call) { return list_and_value(call, Type::list, appended); }},
        {"remove_at",
         {"list", "index"},
         "A copy of the list without that entry.",
         [](Call& call) { return list_and_value(call, Type::list, removed); }},
        {"repeat", {"value", "count"}, "A list of that many copies of the value.", repeated},
        {"range",
         {"first", "end?", "step?"},
         "The numbers from first up to, but without, end. range(n) is range(0, n).",
         counted},
        {"has", {"attribute"}, "Whether an attribute is set, as in has(item.due).", has_attribute},
    };
}

const FunctionGroup list_group("Lists", list_functions);

}  // namespace

std::array<Operand, 3> sequence_bounds(Builder& builder, const Syntax& node) {
    Call call(builder, *find_function("range"), node);
    if (call.argument(1) == nullptr) {
        return {builder.constant(0), call.number(0), call.number_or(2, 1)};
    }
    return {call.number(0), call.number(1), call.number_or(2, 1)};
}

}  // namespace sluice
