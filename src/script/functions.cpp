#include "script/functions.h"

#include "script/interval.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

constinit const FunctionGroup* first_group = nullptr;

std::string_view bare_name(std::string_view parameter) { return parameter.substr(0, parameter.find_first_of("?.=")); }

class PlainOp final : public Op {
public:
    PlainOp(double (*compute)(const Arguments&), std::span<const Op* const> arguments, Where where, double scratch)
        : compute_(compute), arguments_(arguments), where_(where), scratch_(scratch) {}

    double eval(Frame& frame) const override {
        Arguments given{{}, where_, scratch_};
        for (size_t i = 0; i < arguments_.size(); ++i) {
            given.values[i] = arguments_[i]->eval(frame);
        }
        return compute_(given);
    }

    Range range(Frame& frame, Tick until) const override {
        Arguments given{{}, where_, scratch_};
        for (size_t i = 0; i < arguments_.size(); ++i) {
            const Range argument = arguments_[i]->range(frame, until);
            if (!interval::is_point(argument)) {
                return interval::anything;
            }
            given.values[i] = argument.low;
        }
        return interval::point(compute_(given));
    }

private:
    double (*compute_)(const Arguments&);
    std::span<const Op* const> arguments_;
    Where where_;
    double scratch_;
};

std::string function_hint(const std::string& name) {
    static const std::map<std::string_view, std::string_view> other_names{
        {"ln", "log"},         {"pow", "x ^ y"},    {"mod", "x % y"},       {"int", "floor"},
        {"random", "uniform"}, {"rand", "uniform"}, {"gauss", "normal"},    {"expo", "exponential"},
        {"length", "len"},     {"size", "len"},     {"avg", "mean"},        {"print", "record"},
        {"now", "now"},        {"time", "now"},     {"tria", "triangular"}, {"expovariate", "exponential"}};
    if (const auto found = other_names.find(name); found != other_names.end()) {
        return fmt::format("did you mean '{}'?", found->second);
    }
    std::vector<std::string_view> names;
    std::ranges::transform(script_functions(), std::back_inserter(names), &Function::name);
    return did_you_mean(name, names);
}

}  // namespace

FunctionGroup::FunctionGroup(std::string_view its_title, std::vector<Function> (*its_functions)()) noexcept
    : title(its_title), functions(its_functions), next(std::exchange(first_group, this)) {}

const std::vector<Function>& script_functions() {
    static const std::vector<Function> table = [] {
        std::vector<Function> all;
        for (const FunctionGroup* group = first_group; group != nullptr; group = group->next) {
            for (Function& function : group->functions()) {
                all.emplace_back(std::move(function)).group = group->title;
            }
        }
        std::ranges::sort(all, {}, &Function::name);
        return all;
    }();
    return table;
}

const Function* find_function(std::string_view name) {
    const std::vector<Function>& table = script_functions();
    const auto found = std::ranges::lower_bound(table, name, {}, &Function::name);
    return found != table.end() && found->name == name ? &*found : nullptr;
}

std::string Function::signature() const {
    std::string text;
    for (const std::string_view parameter : parameters) {
        text += text.empty() ? "" : ", ";
        if (parameter.ends_with('?') || parameter.ends_with('=')) {
            text += fmt::format("[{}{}]", bare_name(parameter), parameter.ends_with('=') ? " =" : "");
        } else {
            text += parameter;
        }
    }
    return fmt::format("{}({})", name, text);
}

Call::Call(Builder& its_builder, const Function& its_function, const Syntax& its_node)
    : builder(its_builder), function(its_function), node(its_node), given_(function.parameters.size()) {
    const std::vector<std::string_view>& parameters = function.parameters;
    size_t next = 0;
    for (const Syntax& child : node.children) {
        if (child.kind == Syntax::Kind::named) {
            take_named(child);
        } else if (next < parameters.size() && parameters[next].ends_with("...")) {
            rest_.push_back(&child);
        } else if (next == parameters.size() || parameters[next].ends_with('=') || given_[next] != nullptr) {
            refuse(child.offset, "has too many arguments");
        } else {
            given_[next++] = &child;
        }
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (given_[i] == nullptr && bare_name(parameters[i]) == parameters[i]) {
            refuse(node.offset, fmt::format("lacks its '{}'", parameters[i]));
        }
    }
}

void Call::take_named(const Syntax& argument) {
    const auto found = std::ranges::find(function.parameters, argument.text, bare_name);
    if (found == function.parameters.end() || found->ends_with("...")) {
        refuse(argument.offset, fmt::format("has no argument named '{}'", argument.text));
    }
    if (std::exchange(given_[found - function.parameters.begin()], &argument.children.front()) != nullptr) {
        refuse(argument.offset, fmt::format("is given '{}' twice", argument.text));
    }
}

void Call::refuse(uint32_t offset, const std::string& cause) const {
    throw ScriptError(offset, fmt::format("{}() {}", function.name, cause), "write " + function.signature());
}

double Call::known(Type type, size_t i) {
    const Operand operand = as(type, i);
    if (!operand.known) {
        throw ScriptError(operand.offset,
                          fmt::format("'{}' must be known before the run", bare_name(function.parameters[i])),
                          "write it out, or use a parameter");
    }
    return operand.value();
}

void Call::acts() { builder.note_effect(node.offset, fmt::format("{}()", function.name)); }

uint64_t Call::draws() { return builder.note_draw(node.offset, "a random draw"); }

Operand Call::plain(Type type, const std::vector<Operand>& arguments, double (*compute)(const Arguments&)) {
    const double scratch = type == Type::list ? builder.scratch_list() : unset;
    Operand made = result(builder.make<PlainOp>(compute, builder.keep_ops(arguments), where(), scratch), type);
    for (const Operand& argument : arguments) {
        builder.expect_steady(argument, fmt::format("{}()", function.name));
        made.pace = std::max(made.pace, argument.pace);
    }
    return std::ranges::all_of(arguments, &Operand::known) ? builder.fold(made) : made;
}

Operand compile_call(Builder& builder, const Syntax& node) {
    const Function* function = find_function(node.text);
    if (function == nullptr) {
        const bool is_name = builder.scope().find(node.text).kind != Symbol::Kind::unknown;
        throw ScriptError(
            node.offset, fmt::format("there is no function '{}'", node.text),
            is_name ? "its name alone gives its value, and an index stands in [ ]" : function_hint(node.text));
    }
    Call call(builder, *function, node);
    return function->compile(call);
}

}  // namespace sluice
