#include "model/declarations.h"

#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "model/profiles.h"

namespace sluice {
namespace {

const ElementType* find_type(const Load& load, std::string_view name) {
    if (const auto found = std::ranges::find(load.types, name, &ElementType::name); found != load.types.end()) {
        return *found;
    }
    const std::vector<ElementType>& builtin = builtin_types();
    const auto found = std::ranges::find(builtin, name, &ElementType::name);
    return found != builtin.end() ? &*found : nullptr;
}

const Symbol broken_symbol{.kind = Symbol::Kind::broken};

}  // namespace

ModelScope& Declarations::open_top(const Node& body) {
    top_ = load_.scratch.make<ModelScope>(load_, nullptr, body, "");
    declare_parameters(*top_, nullptr, nullptr);
    apply_overrides();
    return *top_;
}

void Declarations::fill_top() {
    // Those of the top go first, while a bare word among them cannot yet be taken for an element.
    for (Parameter* parameter : parameters_) {
        resolve(load_, *parameter);
    }
    read_components();
    fill(*top_);
    for (Parameter* parameter : parameters_) {
        resolve(load_, *parameter);
    }
}

std::span<const Entry> Declarations::section(const Node& body, std::string_view key) {
    const Node* node = body.find(key);
    if (node != nullptr && !node->is_map()) {
        load_.give_up(node->place(), fmt::format("'{}' must be a map", key),
                      "write each entry as name: value, with no dash");
    }
    return node != nullptr ? node->entries() : std::span<const Entry>();
}

void Declarations::count_parts(size_t more, Place place) {
    parts_ += more;
    // The other members of the arrays around it will be alike, so there is no need to make them before refusing.
    if (parts_ > limits::elements || more * copies_ > 2 * limits::elements) {
        load_.give_up(place,
                      fmt::format("the model has more than the limit of {} elements and other names", limits::elements),
                      "use smaller counts; one server with a capacity stands for many alike");
    }
}

void Declarations::read_components() {
    for (const auto& [key, value] : section(top_->body(), "components")) {
        if (find_type(load_, key.text()) != nullptr) {
            load_.diagnostics.error(key.place(), fmt::format("'{}' is already an element type", key.text()),
                                    "give the component another name");
        }
        const std::string owner = fmt::format("component '{}'", key.text());
        Component component{key.text(), load_.keys.check(value, {owner, Model::component_properties()}), {}};
        if (component.body != nullptr) {
            section(*component.body, "ports");
            for (const Entry& parameter : section(*component.body, "parameters")) {
                const std::string_view name = parameter.key.text();
                if (name == "type" || name == "count") {
                    load_.diagnostics.error(parameter.key.place(), fmt::format("every element has its own '{}'", name),
                                            "give the parameter another name");
                }
                component.parameters.push_back({.name = name,
                                                .kind = PropertySpec::Kind::any,
                                                .help = "a parameter with no default",
                                                .required = parameter.value.is_null()});
            }
        }
        components_.push_back(std::move(component));
    }
}

/// For an instance, `arguments` is its entry under `elements`, written in the scope `outside`.
void Declarations::declare_parameters(ModelScope& scope, const Node* arguments, const Scope* outside) {
    for (const auto& [key, value] : section(scope.body(), "parameters")) {
        count_parts(1, key.place());
        if (!scope.accepts(key)) {
            continue;
        }
        const Node* argument = arguments != nullptr ? arguments->find(key.text()) : nullptr;
        Parameter& parameter = *load_.scratch.make<Parameter>();
        parameter.key = key;
        parameter.source = argument != nullptr ? *argument : value;
        parameter.scope = argument != nullptr ? outside : &scope;
        parameter.of_component = arguments != nullptr;
        // A default may repeat the name of something at the top.
        if (argument == nullptr && parameter.of_component && value.text() == key.text()) {
            parameter.scope = top_;
        }
        // A missing argument has been reported.
        if (parameter.of_component && parameter.source.is_null()) {
            parameter.stage = Parameter::Stage::done;
            parameter.symbol = broken_symbol;
        }
        scope.declare({.name = key.text(), .place = key.place(), .parameter = &parameter});
        parameters_.push_back(&parameter);
    }
}

void Declarations::apply_overrides() {
    for (const auto& [name, value] : load_.options.parameters) {
        const auto named = [](const Parameter* parameter) { return parameter->key.text(); };
        const auto found = std::ranges::find(parameters_, std::string_view(name), named);
        if (found == parameters_.end()) {
            std::vector<std::string_view> names;
            std::ranges::transform(parameters_, std::back_inserter(names), named);
            load_.diagnostics.error({}, fmt::format("the model has no parameter '{}'", name),
                                    names.empty() ? "declare it under `parameters`" : suggest(name, names));
            continue;
        }
        (*found)->replaces = top_->body().find("parameters")->find(name);
        (*found)->source = Node::scalar(load_.keep(trim(value)));
    }
}

void Declarations::fill(ModelScope& scope) {
    const Setup body = load_.setup_of(scope);
    const std::span<const Entry> elements = section(scope.body(), "elements");
    const std::span<const Entry> variables = section(scope.body(), "variables");
    const std::span<const Entry> profiles = section(scope.body(), "profiles");
    count_parts(elements.size() + variables.size() + profiles.size(), scope.body().place());
    scope.reserve(elements.size() + variables.size() + profiles.size());

    declare_variables(scope, variables);
    const std::vector<Setup> profile_setups = body["profiles"].entries();
    for (size_t index = 0; index < profiles.size(); ++index) {
        if (const Node& key = profiles[index].key; scope.accepts(key)) {
            scope.declare(key, add_profile(load_, scope.full_name(key.text()), profile_setups[index]));
        }
    }
    for (const Entry& entry : elements) {
        declare_element(scope, entry);
    }
}

void Declarations::declare_variables(ModelScope& scope, std::span<const Entry> variables) {
    for (const auto& [key, value] : variables) {
        if (!scope.accepts(key)) {
            continue;
        }
        const std::optional<double> initial = load_.constant(value, {scope}, Compiler::Want::any);
        scope.declare(key, initial ? Symbol{.kind = Symbol::Kind::variable,
                                            .variable = &load_.run.add_variable(scope.full_name(key.text()), *initial)}
                                   : broken_symbol);
    }
}

void Declarations::declare_element(ModelScope& scope, const Entry& entry) {
    if (!scope.accepts(entry.key)) {
        load_.incomplete = load_.lost_attributes = true;
        return;
    }
    const Recipe recipe = read_recipe(entry);
    Symbol symbol = broken_symbol;
    if (recipe.node != nullptr) {
        // A type may give `count` a meaning of its own, as a fleet does.
        const Node* count = recipe.node->find("count");
        const bool is_array = count != nullptr && (recipe.type == nullptr || recipe.type->property("count") == nullptr);
        symbol = is_array ? make_array(scope, entry, recipe, *count)
                          : make(scope, scope, entry.key, entry.key.text(), recipe);
    }
    load_.lost_attributes = load_.lost_attributes || symbol.kind == Symbol::Kind::broken;
    load_.incomplete = load_.incomplete || load_.lost_attributes || recipe.damaged;
    if (symbol.kind == Symbol::Kind::element) {
        scope.declare({.name = entry.key.text(), .place = entry.key.place(), .element = symbol.element});
    } else {
        scope.declare(entry.key, symbol);
    }
}

Declarations::Recipe Declarations::read_recipe(const Entry& entry) {
    const Node* type = entry.value.find("type");
    const std::string_view name = type != nullptr ? type->text() : std::string_view();
    Recipe recipe{.type = find_type(load_, name)};
    if (recipe.type == nullptr) {
        const auto found = std::ranges::find(components_, name, &Component::name);
        if (found == components_.end()) {
            explain_type(entry);
            return {};
        }
        if (found->body == nullptr) {
            return {};
        }
        recipe.component = &*found;
    }
    const size_t losses = load_.keys.losses();
    const auto& specs = recipe.type != nullptr ? recipe.type->properties : recipe.component->parameters;
    recipe.node = load_.keys.check(entry.value, {name, specs, Model::element_properties()});
    recipe.damaged = load_.keys.losses() != losses;
    return recipe;
}

void Declarations::explain_type(const Entry& entry) {
    std::vector<std::string_view> names;
    std::ranges::transform(components_, std::back_inserter(names), &Component::name);
    std::ranges::transform(builtin_types(), std::back_inserter(names), &ElementType::name);
    std::ranges::transform(load_.types, std::back_inserter(names), &ElementType::name);
    const std::string_view name = entry.key.text();
    if (const Node* type = entry.value.find("type")) {
        load_.diagnostics.error(type->place(), fmt::format("there is no element type '{}'", type->text()),
                                suggest(type->text(), names));
        return;
    }
    for (const auto& [key, value] : entry.value.entries()) {
        if (const std::string hint = did_you_mean(key.text(), {"type"}); !hint.empty()) {
            load_.diagnostics.error(key.place(), fmt::format("'{}' has '{}' and no type", name, key.text()), hint);
            return;
        }
    }
    const bool bare_type = std::ranges::find(names, entry.value.text()) != names.end();
    load_.diagnostics.error(entry.key.place(), fmt::format("'{}' has no type", name),
                            fmt::format("write {}: {{type: {}}}", name, bare_type ? entry.value.text() : "queue"));
}

Symbol Declarations::make_array(ModelScope& scope, const Entry& entry, const Recipe& recipe, const Node& count) {
    const std::optional<double> wanted = load_.constant(count, {scope}, Compiler::Want::number);
    if (!wanted) {
        return broken_symbol;
    }
    if (!(*wanted >= 0) || *wanted != std::floor(*wanted)) {
        load_.diagnostics.error(count.place(), fmt::format("'count' cannot be {}", *wanted),
                                "make it a whole number, 0 or more");
        return broken_symbol;
    }
    const auto size = static_cast<size_t>(std::min<double>(*wanted, limits::elements + 1));
    count_parts(size, count.place());
    const std::span<Symbol> members(load_.scratch.make_array<Symbol>(size), size);
    const size_t outer_copies = std::exchange(copies_, copies_ * size);
    bool whole = true;
    for (size_t index = 0; index < size && whole; ++index) {
        const IndexScope& indexed = *load_.scratch.make<IndexScope>(scope, index, std::nullopt);
        members[index] =
            make(scope, indexed, entry.key, load_.keep(fmt::format("{}[{}]", entry.key.text(), index)), recipe);
        whole = members[index].kind != Symbol::Kind::broken;
    }
    copies_ = outer_copies;
    return whole ? Symbol{.kind = Symbol::Kind::array, .entries = members} : broken_symbol;
}

/// Makes one element or instance in `scope`. Its properties are written in `seen_from`, which may add an index.
Symbol Declarations::make(ModelScope& scope, const Scope& seen_from, const Node& key, std::string_view name,
                          const Recipe& recipe) {
    if (recipe.type != nullptr) {
        const std::string_view full_name = scope.full_name(name);
        Element& element = load_.run.add_element(*recipe.type, full_name, recipe.node);
        load_.elements.push_back(
            {{&load_, &seen_from, &element, recipe.damaged}, recipe.node, stream_key(0, full_name)});
        element.shape(load_.elements.back().setup());
        return {.kind = Symbol::Kind::element, .element = &element};
    }
    Component& component = *recipe.component;
    if (component.in_use || depth_ == limits::component_depth) {
        load_.diagnostics.error(key.place(),
                                component.in_use ? fmt::format("component '{}' contains itself", component.name)
                                                 : fmt::format("components nest deeper than the limit of {}", depth_),
                                "use an array for what repeats");
        return broken_symbol;
    }
    ModelScope& inside =
        *load_.scratch.make<ModelScope>(load_, top_, *component.body, fmt::format("{}{}.", scope.prefix(), name));
    scope.add_instance(key.text(), inside);
    component.in_use = true;
    ++depth_;
    declare_parameters(inside, recipe.node, &seen_from);
    fill(inside);
    --depth_;
    component.in_use = false;
    return {.kind = Symbol::Kind::instance, .scope = &inside};
}

}  // namespace sluice
