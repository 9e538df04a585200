#include "model/model_scope.h"

#include <fmt/core.h>
#include <sluice/limits.h>
#include <sluice/table.h>

#include <algorithm>
#include <cmath>

#include "base/nearest.h"
#include "base/text.h"
#include "model/load.h"

namespace sluice {
namespace {

bool names_data_file(std::string_view text) {
    const std::string ending = lower_case(text.substr(text.size() - std::min<size_t>(text.size(), 4)));
    return (ending == ".csv" || ending == ".tsv" || ending == ".txt") && !text.starts_with('"');
}

/// A bare word is text, unless it looks like a slip for a name, or the caller gives it in place of a number.
Compiler::Want wanted_of(const Parameter& parameter) {
    const std::string_view text = parameter.source.text();
    if (!is_name(text) || parameter.scope->find(text).kind != Symbol::Kind::unknown) {
        return Compiler::Want::any;
    }
    if (parameter.replaces != nullptr) {
        const std::string_view old = parameter.replaces->text();
        const bool was_text = is_name(old) || old.starts_with('"') || names_data_file(old);
        return was_text ? Compiler::Want::any_or_word : Compiler::Want::any;
    }
    const std::vector<std::string> names = parameter.scope->names(false);
    const std::vector<std::string_view> views(names.begin(), names.end());
    constexpr size_t shortest_slip = 5;
    return text.size() >= shortest_slip && nearest(text, views) ? Compiler::Want::any : Compiler::Want::any_or_word;
}

/// Whether an argument has operators or calls, as a number, a date or a few words have not.
bool is_formula(std::string_view text) {
    return !parse_number(text) && !looks_like_date(text) &&
           (text.find(" if ") != std::string_view::npos || text.starts_with("not ") ||
            !std::ranges::all_of(text, [](char c) { return is_name_character(c) || c == ' '; }));
}

Symbol work_out(Load& load, const Parameter& parameter) {
    const std::string_view text = parameter.source.text();
    if (names_data_file(text)) {
        return {.kind = Symbol::Kind::constant, .value = load.run.values().text(text)};
    }
    // A component's parameter may stand for anything that has a name: an element, a variable, a profile.
    if (parameter.of_component && is_name(text)) {
        if (const Symbol named = parameter.scope->find(text); named.kind != Symbol::Kind::unknown) {
            return named;
        }
    }
    if (parameter.of_component && is_formula(text)) {
        return {.kind = Symbol::Kind::formula, .scope = parameter.scope, .source = &parameter.source};
    }
    const std::optional<double> value = load.constant(parameter.source, {*parameter.scope}, wanted_of(parameter));
    if (!value && parameter.replaces != nullptr) {
        load.diagnostics.error(parameter.key.place(),
                               fmt::format("parameter '{}' cannot be set to '{}'", parameter.key.text(), text),
                               "give a value like the one here");
    }
    return value ? Symbol{.kind = Symbol::Kind::constant, .value = *value} : Symbol{.kind = Symbol::Kind::broken};
}

}  // namespace

const Symbol& resolve(Load& load, Parameter& parameter) {
    if (parameter.stage == Parameter::Stage::done) {
        return parameter.symbol;
    }
    const bool circular = parameter.stage == Parameter::Stage::working;
    if (circular || load.parameter_depth == limits::parameter_depth) {
        load.diagnostics.error(
            parameter.key.place(),
            circular ? fmt::format("parameter '{}' depends on itself", parameter.key.text())
                     : fmt::format("parameters wait for later ones more than {} deep", limits::parameter_depth),
            "write each parameter in terms of those above it");
        parameter.symbol.kind = Symbol::Kind::broken;
        return parameter.symbol;
    }
    parameter.stage = Parameter::Stage::working;
    ++load.parameter_depth;
    parameter.symbol = work_out(load, parameter);
    --load.parameter_depth;
    parameter.stage = Parameter::Stage::done;
    return parameter.symbol;
}

Symbol ModelScope::find(std::string_view name) const {
    const Symbol symbol = member(name);
    return symbol.kind == Symbol::Kind::unknown && top_ != nullptr ? top_->member(name) : symbol;
}

Symbol ModelScope::member(std::string_view name) const {
    const Declared* declared = table_.find(name);
    if (declared == nullptr) {
        return {};
    }
    if (declared->element != nullptr) {
        return {.kind = Symbol::Kind::element, .element = declared->element};
    }
    return declared->symbol != nullptr ? *declared->symbol : resolve(load_, *declared->parameter);
}

std::vector<std::string> ModelScope::names(bool members_only) const {
    if (load_.diagnostics.full()) {
        return {};
    }
    std::vector<std::string> names = members_only || top_ == nullptr ? std::vector<std::string>() : top_->names(true);
    for (const Declared& declared : table_.all()) {
        names.emplace_back(declared.name);
    }
    return names;
}

std::vector<double> ModelScope::column(std::string_view file, std::string_view column) const {
    const std::shared_ptr<const Table> table = load_.table(file, column);
    if (column.empty() && table->names().size() != 1) {
        throw ModelError(fmt::format("'{}' has {} columns", file, table->names().size()),
                         "name the one to use after the file");
    }
    const std::span<const double> cells = table->numbers(column.empty() ? 0 : table->column(column));
    std::vector<double> numbers;
    std::ranges::copy_if(cells, std::back_inserter(numbers), [](double cell) { return !std::isnan(cell); });
    return numbers;
}

bool ModelScope::accepts(const Node& key) const {
    const std::string_view name = key.text();
    if (const Declared* earlier = table_.find(name)) {
        load_.diagnostics.error(key.place(), fmt::format("'{}' is also declared on line {}", name, earlier->place.line),
                                "rename one: parameters, variables, profiles and elements share one set of names");
        return false;
    }
    // A bad name is still declared, so that its uses are not reported too.
    if (!is_name(name)) {
        load_.diagnostics.error(key.place(), fmt::format("'{}' cannot be a name", name),
                                "use letters, digits and _, and start with a letter",
                                static_cast<uint32_t>(count_characters(name)));
    } else if (is_reserved_name(name)) {
        load_.diagnostics.error(key.place(), fmt::format("'{}' has a meaning of its own in scripts", name),
                                fmt::format("choose another name, such as the_{}", name));
    }
    return true;
}

void ModelScope::declare(const Node& key, const Symbol& symbol) {
    declare({.name = key.text(), .place = key.place(), .symbol = load_.scratch.make<Symbol>(symbol)});
}

/// Each pass asks for what the one before fetched a pointer to, so the waits for memory overlap.
void ModelScope::prefetch(std::span<const std::string_view> names) const {
    constexpr size_t names_in_cache = 4096;
    if (table_.all().size() < names_in_cache) {
        return;
    }
    std::array<const void*, 4 * Load::look_ahead> slots{};
    std::array<const Declared*, slots.size()> found{};
    const size_t count = std::min(names.size(), slots.size());
    for (size_t at = 0; at < count; ++at) {
        slots[at] = table_.first_slot(names[at]);
        __builtin_prefetch(slots[at]);
    }
    for (size_t at = 0; at < count; ++at) {
        found[at] = table_.entry_in(slots[at]);
        __builtin_prefetch(found[at]);
    }
    for (const Declared* declared : std::span(found).first(count)) {
        if (declared != nullptr && declared->element != nullptr) {
            __builtin_prefetch(declared->name.data());
            __builtin_prefetch(declared->element);
            __builtin_prefetch(reinterpret_cast<const char*>(declared->element) + sizeof(Element) - 1);
        }
    }
    for (const Declared* declared : std::span(found).first(count)) {
        if (declared != nullptr && declared->element != nullptr) {
            __builtin_prefetch(&load_.run.identity(declared->element->index()));
        }
    }
}

std::string_view ModelScope::full_name(std::string_view name) const {
    return prefix_.empty() ? name : load_.keep(prefix_ + std::string(name));
}

void ModelScope::list_inner_first(std::vector<const ModelScope*>& scopes) const {
    std::vector<Instance> instances = instances_;
    std::ranges::stable_sort(instances, {}, &Instance::declared_as);
    for (const Instance& instance : instances) {
        instance.scope->list_inner_first(scopes);
    }
    scopes.push_back(this);
}

Symbol IndexScope::find(std::string_view name) const {
    if (const std::optional<size_t> index = name == "i" ? i_ : (name == "j" ? j_ : std::nullopt)) {
        return {.kind = Symbol::Kind::constant, .value = static_cast<double>(*index)};
    }
    return outer_.find(name);
}

}  // namespace sluice
