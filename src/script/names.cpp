// Follows a name through its members and indices, such as `cell[i].line.content`, to read or assign what it leads to.
#include <sluice/element.h>

#include "script/clock.h"
#include "script/context.h"
#include "script/functions.h"
#include "script/members.h"
#include "script/own_clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace sluice {
namespace {

bool is_index(const Syntax* step) { return step->kind == Syntax::Kind::index; }

class Path {
public:
    Path(Builder& builder, const Syntax& node, const Destination* assignment)
        : builder_(builder), base_(&node), assignment_(assignment) {
        while (base_->kind == Syntax::Kind::member || base_->kind == Syntax::Kind::index) {
            steps_.push_back(base_);
            base_ = &base_->children.front();
        }
        std::ranges::reverse(steps_);
    }

    Operand compile() {
        return base_->kind == Syntax::Kind::name ? from_name(base_->text, steps_)
                                                 : from_value(builder_.value(*base_), steps_);
    }

private:
    Operand from_name(const std::string& name, Steps steps) {
        const uint32_t offset = base_->offset;
        if (Local* local = builder_.find_local(name)) {
            return from_local(*local, steps);
        }
        if (name == "item") {
            return from_item(steps);
        }
        if (name == "now") {
            return from_value(load_now(builder_, offset), steps);
        }
        if (name == "msg") {
            return from_value(load_message(builder_, *base_, steps.empty() ? nullptr : steps[0]),
                              steps.subspan(steps.empty() ? 0 : 1));
        }
        if (name == "self") {
            if (builder_.site.self == nullptr) {
                throw ScriptError(offset, "there is no `self` here", "name the element");
            }
            return from_element(*builder_.site.self, steps);
        }
        if (const std::optional<Operand> found = from_use(name, steps)) {
            return *found;
        }
        const Symbol symbol = builder_.scope().find(name);
        if (symbol.kind != Symbol::Kind::unknown) {
            return from_symbol(symbol, steps);
        }
        if (name == "pi") {
            return from_value(builder_.constant(std::numbers::pi, offset), steps);
        }
        refuse_name(name);
    }

    /// The names that only this kind of script has.
    std::optional<Operand> from_use(const std::string& name, Steps steps) {
        const Use& use = builder_.use;
        if (use.results) {
            if (const std::optional<Operand> result = find_tally_result(builder_, *base_, steps)) {
                return result;
            }
        }
        const auto binding = std::ranges::find(use.names, name, &Binding::name);
        if (binding != use.names.end() && (!use.results || steps.empty())) {
            builder_.note_read(base_->offset, name);
            return from_value(builder_.load(binding->value, Type::any, base_->offset), steps);
        }
        if (OwnClock* clock = stepping_element(builder_); clock != nullptr && clock->find_state(name) != nullptr) {
            return from_variable(*clock->find_state(name), steps);
        }
        if (use.own_names && builder_.site.self != nullptr) {
            std::vector<const Syntax*> all{base_};
            all.insert(all.end(), steps.begin(), steps.end());
            Steps left = all;
            if (const std::optional<Operand> figure = find_figure(builder_, *builder_.site.self, left, assignment_)) {
                builder_.note_read(base_->offset, name);
                return from_figure(*figure, left);
            }
        }
        return std::nullopt;
    }

    Operand from_local(Local& local, Steps steps) {
        const Operand current = load_local(builder_, local, base_->offset);
        if (!local.among.empty()) {
            return pick(current, local.among, steps);
        }
        return ends_here(steps) ? assign_local(builder_, local, current, indices(steps), *assignment_)
                                : from_value(current, steps);
    }

    Operand from_item(Steps steps) {
        if (steps.empty() || is_index(steps[0])) {
            throw ScriptError(base_->offset, "`item` needs the name of an attribute", "write item.NAME or item.id");
        }
        const Syntax& member = *steps[0];
        steps = steps.subspan(1);
        if (!ends_here(steps)) {
            return from_value(load_attribute(builder_, member), steps);
        }
        if (member.text == "id" || member.text == "age") {
            throw ScriptError(member.offset,
                              fmt::format("item.{} is kept by the engine and cannot be assigned", member.text),
                              "give your attribute another name");
        }
        const Operand current = load_attribute(builder_, member, steps.empty() && assignment_->op == Operator::none);
        return assign_attribute(builder_, current, indices(steps), *assignment_);
    }

    Operand from_symbol(const Symbol& symbol, Steps steps) {
        switch (symbol.kind) {
            case Symbol::Kind::constant: return from_value(builder_.constant(symbol.value, base_->offset), steps);
            case Symbol::Kind::formula: return from_value(builder_.build_formula(symbol, *base_), steps);
            case Symbol::Kind::variable: builder_.note_outside(); return from_variable(*symbol.variable, steps);
            case Symbol::Kind::element: return from_element(*symbol.element, steps);
            case Symbol::Kind::instance: return from_instance(*symbol.scope, steps);
            case Symbol::Kind::array: return from_array(symbol.entries, steps);
            case Symbol::Kind::profile:
                builder_.note_read(base_->offset, "a profile");
                builder_.note_topic(*symbol.topic);
                if (symbol.repeats) {
                    builder_.note_repeats();
                }
                return from_value({.op = symbol.op, .type = Type::number, .offset = base_->offset}, steps);
            default: throw ScriptError(base_->offset, "");  // Already reported.
        }
    }

    Operand from_variable(Variable& variable, Steps steps) {
        builder_.note_read(base_->offset, "a variable");
        const bool is_list = kind_of(variable.initial) == ValueKind::list;
        builder_.program.makes_lists |= is_list;
        const Operand current = builder_.load(&variable.value, is_list ? Type::list : Type::any, base_->offset);
        if (ends_here(steps)) {
            return assign_variable(builder_, variable, current, indices(steps), *assignment_);
        }
        builder_.note_topic(variable.changes);
        if (builder_.use.results && !steps.empty() && steps.back()->text == "final") {
            steps = steps.first(steps.size() - 1);
        }
        if (!steps.empty() && !is_index(steps[0]) && kind_of(variable.initial) == ValueKind::number &&
            (steps[0]->text == "final" || steps[0]->text == "mean")) {
            throw ScriptError(steps[0]->offset,
                              fmt::format("the variable '{}' has no '{}' here", variable.name, steps[0]->text),
                              "its name alone gives its value; record() its values to get their mean");
        }
        return from_value(current, steps);
    }

    Operand from_element(Element& element, Steps steps) {
        if (steps.empty()) {
            return from_value(builder_.constant(element.as_value(), base_->offset), steps);
        }
        builder_.note_read(base_->offset, "an element's figures");
        if (builder_.use.results && assignment_ == nullptr) {
            if (const std::optional<Operand> result = find_result(builder_, element, steps)) {
                return *result;
            }
        }
        if (const std::optional<Operand> figure = find_figure(builder_, element, steps, assignment_)) {
            return from_figure(*figure, steps);
        }
        refuse_figure(builder_, element, steps);
    }

    /// Goes on after a figure, unless that was assigned.
    Operand from_figure(const Operand& figure, Steps steps) {
        return figure.type == Type::nothing ? figure : from_value(figure, steps);
    }

    Operand from_instance(const Scope& inside, Steps steps) {
        const bool has_member = !steps.empty() && !is_index(steps[0]);
        const Symbol symbol = has_member ? inside.member(steps[0]->text) : Symbol();
        if (symbol.kind != Symbol::Kind::unknown) {
            return from_symbol(symbol, steps.subspan(1));
        }
        const std::vector<std::string> names = inside.names(true);
        const std::string hint =
            suggest(has_member ? steps[0]->text : "", std::vector<std::string_view>(names.begin(), names.end()));
        if (!has_member) {
            throw ScriptError(base_->offset, "a component is not a value; name one of its parts after a dot", hint);
        }
        throw ScriptError(steps[0]->offset,
                          fmt::format("`{}` has no '{}'", describe(steps[0]->children[0]), steps[0]->text), hint);
    }

    /// With no index, an array stands for the list of what each entry gives: `sum(cell.line.content)`.
    Operand from_array(std::span<const Symbol> entries, Steps steps) {
        if (steps.empty() || !is_index(steps[0])) {
            if (assignment_ != nullptr) {
                throw ScriptError(assignment_->offset, "this would assign to a whole array",
                                  "add an index, or use `for`");
            }
            return builder_.list(each(entries, steps), base_->offset);
        }
        const Operand at = index(*steps[0]);
        if (!at.known) {
            return pick(at, entries, steps.subspan(1));
        }
        size_t position = 0;  // Any entry will do to check a part that never runs.
        if (builder_.dead() && entries.empty()) {
            return pick(at, entries, steps);
        }
        if (!builder_.dead()) {
            position = builder_.where(at.offset).position(at.value(), entries.size());
        }
        return from_symbol(entries[position], steps.subspan(1));
    }

    Operand pick(const Operand& position, std::span<const Symbol> entries, Steps steps) {
        return builder_.select(position, each(entries, steps));
    }

    std::vector<Operand> each(std::span<const Symbol> entries, Steps steps) {
        std::vector<Operand> options;
        options.reserve(entries.size());
        for (const Symbol& entry : entries) {
            options.push_back(from_symbol(entry, steps));
        }
        return options;
    }

    Operand from_value(Operand value, Steps steps) {
        while (!steps.empty()) {
            if (is_index(steps[0])) {
                value = builder_.entry(value, index(*steps[0]));
                steps = steps.subspan(1);
            } else if (value.known && value.type == Type::element) {
                return from_element(*builder_.run.identity(index_of(value.value())).element, steps);
            } else if (value = picked_figure(builder_, value, steps, assignment_); value.type == Type::nothing) {
                return value;
            }
        }
        if (assignment_ != nullptr) {
            throw ScriptError(
                base_->offset,
                fmt::format("`{}` cannot be assigned", describe(steps_.empty() ? *base_ : *steps_.back())),
                "what scripts change is declared under `variables`");
        }
        return value;
    }

    /// Whether this is an assignment to what has been reached, or to one of its entries.
    [[nodiscard]] bool ends_here(Steps steps) const {
        return assignment_ != nullptr && std::ranges::all_of(steps, is_index);
    }

    /// Compiled once, though every entry of an array comes by here.
    Operand index(const Syntax& step) {
        auto found = indices_.find(&step);
        if (found == indices_.end()) {
            found = indices_.emplace(&step, builder_.value(step.children[1])).first;
        }
        return found->second;
    }

    std::vector<Operand> indices(Steps steps) {
        std::vector<Operand> all;
        for (const Syntax* step : steps) {
            all.push_back(index(*step));
        }
        return all;
    }

    [[noreturn]] void refuse_name(const std::string& name) const {
        throw ScriptError(base_->offset, fmt::format("nothing is named '{}'", name),
                          builder_.program.diagnostics.full() ? "" : hint_for(name));
    }

    [[nodiscard]] std::string hint_for(const std::string& name) const {
        const Use& use = builder_.use;
        if (use.item && builder_.program.attributes_set.contains(name)) {
            return fmt::format("did you mean 'item.{}'?", name);
        }
        if (std::ranges::count(builder_.run.tallies(), name, &NamedTally::name) != 0) {
            return fmt::format("only `outputs` can read a tally, as in {}.mean", name);
        }
        std::vector<std::string> known = builder_.scope().names(false);
        known.insert(known.end(), {"now", "item", "self", "true", "false", "inf"});
        for (const Local& local : builder_.locals) {
            known.emplace_back(local.name);
        }
        for (const Binding& binding : use.names) {
            known.emplace_back(binding.name);
        }
        if (use.results) {
            std::ranges::transform(builder_.run.tallies(), std::back_inserter(known), &NamedTally::name);
        }
        if (builder_.site.self != nullptr) {
            const std::vector<std::string> own = figure_names(*builder_.site.self);
            if (use.own_names) {
                known.insert(known.end(), own.begin(), own.end());
            } else if (std::ranges::count(own, name) != 0) {
                return fmt::format("did you mean 'self.{}'?", name);
            }
        }
        if (std::string near = did_you_mean(name, known); !near.empty()) {
            return near;
        }
        if (find_function(name) != nullptr && assignment_ == nullptr) {
            return "it is a function: write " + find_function(name)->signature();
        }
        return assignment_ != nullptr ? "declare it under `variables`, or with `let`"
                                      : "declare it under `parameters` or `variables`; text stands in double quotes";
    }

    Builder& builder_;
    const Syntax* base_;
    const Destination* assignment_;
    std::vector<const Syntax*> steps_;
    std::map<const Syntax*, Operand> indices_;
};

}  // namespace

Operand compile_path(Builder& builder, const Syntax& node) { return Path(builder, node, nullptr).compile(); }

Operand compile_assignment(Builder& builder, const Syntax& node) {
    const Syntax& target = node.children[0];
    if (builder.use.watched && target.kind != Syntax::Kind::index && builder.find_local(target.text) == nullptr) {
        throw ScriptError(node.offset, "the engine watches this expression, so it cannot assign",
                          "to compare, write `==`");
    }
    const Destination assignment{node.op, builder.value(node.children[1]), node.offset};
    return Path(builder, target, &assignment).compile();
}

Symbol find_symbol(Builder& builder, const Syntax& node) {
    if (node.kind == Syntax::Kind::name) {
        return builder.find_local(node.text) != nullptr || is_reserved_name(node.text)
                   ? Symbol()
                   : builder.scope().find(node.text);
    }
    if (node.kind != Syntax::Kind::member) {
        return {};
    }
    const Symbol owner = find_symbol(builder, node.children[0]);
    return owner.kind == Symbol::Kind::instance ? owner.scope->member(node.text) : Symbol();
}

}  // namespace sluice
