#include "elements/aggregate/scripted_aggregate.h"

#include <fmt/core.h>

#include "base/text.h"
#include "elements/aggregate/system.h"
#include "kernel/blame.h"
#include "script/compiler.h"

namespace sluice {
namespace {

const std::vector<PropertySpec>& input_fields() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> fields{
        {.name = "do", .kind = hook, .help = "Runs for each signal.", .required = true},
        {"fields", list, "Names for the entries of a signal that is a list."},
        {"control", flag, "Whether it is handled before the inputs of the same instant.", "false"},
    };
    return fields;
}

/// An entry of `inputs` is a script, or a map.
std::optional<Setup> input_details(const Setup& entry) {
    return entry.node()->is_map() ? std::optional(entry.with_fields(input_fields())) : std::nullopt;
}

bool check_new_name(const Setup& place, std::string_view name, std::string_view what) {
    if (!is_name(name) || is_reserved_name(name)) {
        place.error(fmt::format("'{}' cannot be the name of {}", name, what),
                    is_name(name) ? "it already has a meaning in scripts" : "use letters, digits and _");
        return false;
    }
    return true;
}

bool has_key(const Setup& map, std::string_view key) { return map.given() && map.node()->find(key) != nullptr; }

Coordinate* named_coordinate(const AggregateBody& body, const Setup& entry) {
    const auto found = std::ranges::find(body.coordinates, entry.key(), &Coordinate::name);
    if (found != body.coordinates.end()) {
        return *found;
    }
    std::vector<std::string_view> names;
    std::ranges::transform(body.coordinates, std::back_inserter(names), &Coordinate::name);
    const std::string near = did_you_mean(entry.key(), names);
    entry.error(fmt::format("'{}' has no state '{}'", body.element.name(), entry.key()),
                near.empty() ? fmt::format("give its initial value: state: {{{}: 0}}", entry.key()) : near);
    return nullptr;
}

class RuleScripts final : public Op {
public:
    RuleScripts(Aggregate& aggregate, const Op* signal, uint32_t port, const Op* jump)
        : aggregate_(aggregate), signal_(signal), jump_(jump), port_(port) {}

    double eval(Frame& frame) const override {
        if (signal_ != nullptr) {
            Frame own{frame.now};
            aggregate_.emit(signal_->eval(own), port_);
        }
        return jump_ != nullptr ? jump_->eval(frame) : unset;
    }

private:
    Aggregate& aggregate_;
    const Op* signal_;
    const Op* jump_;
    uint32_t port_;
};

/// A change in what the closed forms read is a jump, from which they start again.
class ClosedFormInputs final : public Watch {
public:
    explicit ClosedFormInputs(AggregateBody& body) : Watch(body.element.run()), body_(body) {}

private:
    void refresh() override {
        arm();
        if (!std::exchange(body_.just_loaded, false)) {
            body_.system->interrupt();
            body_.unanchored = true;
        }
    }

    AggregateBody& body_;
};

}  // namespace

void ScriptedAggregate::shape(const Setup& setup) {
    Aggregate::shape(setup);
    add_states(setup);
    add_ports(setup);
}

void ScriptedAggregate::add_states(const Setup& setup) {
    const Setup rates = setup["rates"];
    const Setup forms = setup["closed_form"];
    for (const Setup& entry : setup["state"].entries()) {
        if (!check_new_name(entry, entry.key(), "a state variable")) {
            continue;
        }
        const Law law = has_key(rates, entry.key())   ? Law::differential
                        : has_key(forms, entry.key()) ? Law::closed_form
                                                      : Law::fixed;
        add_state(entry.key(), 0, law);
    }
}

void ScriptedAggregate::add_ports(const Setup& setup) {
    const auto is_free = [&](const Setup& place, std::string_view port) {
        if (std::ranges::count(ports(), port, &PortSpec::name) != 0) {
            place.error(fmt::format("'{}' already has a port '{}'", name(), port),
                        "input, control and output need no declaring; give any further port another name");
            return false;
        }
        return check_new_name(place, port, "a port");
    };
    for (const Setup& entry : setup["inputs"].entries()) {
        const std::optional<Setup> details = input_details(entry);
        is_free(entry, entry.key());
        add_input(entry.key(), details && (*details)["control"].flag());
    }
    for (const Setup& item : setup["outputs"].items()) {
        if (is_free(item, item.text())) {
            add_output(item.text());
        }
    }
}

void ScriptedAggregate::configure(const Setup& setup) {
    Aggregate::configure(setup);
    const auto is_hook_during_run = [](const Entry& entry) {
        return entry.key.text().starts_with("on_") && entry.key.text() != "on_reset";
    };
    body().only_rules_act = std::ranges::none_of(setup.node()->entries(), is_hook_during_run);
    body().self_contained = body().only_rules_act && !setup["on_reset"].given();
    for (const Setup& entry : setup["state"].entries()) {
        set_initial(entry);
    }
    for (const Setup& rate : setup["rates"].entries()) {
        set_rate(rate);
    }
    set_closed_forms(setup["closed_form"]);
    for (const Setup& rule : setup["rules"].items()) {
        add_scripted_rule(rule);
    }
    add_handler(setup["on_input"], {});
    add_handler(setup["on_control"], {});
    for (const Setup& entry : setup["inputs"].entries()) {
        if (const std::optional<Setup> details = input_details(entry)) {
            add_handler((*details)["do"], (*details)["fields"].items());
        } else {
            add_handler(entry, {});
        }
    }
}

void ScriptedAggregate::check(const Setup& setup) {
    Aggregate::check(setup);
    for (const uint32_t port : {input_port, control_port}) {
        if (!handlers_[port].script && body().inputs[port].is_fed) {
            const std::string_view which = ports()[port].name;
            setup.warning(fmt::format("'{}' ignores the signals that come to its port '{}'", name(), which),
                          fmt::format("add on_{}, which reads value", which));
        }
    }
}

void ScriptedAggregate::set_initial(const Setup& entry) {
    const auto found = std::ranges::find(body().coordinates, entry.key(), &Coordinate::name);
    const Expr expr = entry.expression();
    if (found == body().coordinates.end() || !expr) {
        return;
    }
    Coordinate& coordinate = **found;
    if (const std::optional<double> constant = expr.constant()) {
        coordinate.value = coordinate.initial = *constant;
        if (coordinate.moves() && std::isinf(*constant)) {
            entry.error(fmt::format("'{}' moves, so it must start at a finite value", entry.key()));
        }
    } else if (expr.reads().outside || expr.reads().changes() || !expr.reads().draws) {
        entry.error("an initial value can use only numbers, parameters and draws", "assign the rest in on_reset");
    } else {
        drawn_.emplace_back(&coordinate, expr);
        body().self_contained = false;
    }
}

void ScriptedAggregate::reset() {
    Aggregate::reset();
    for (const auto& [coordinate, expr] : drawn_) {
        coordinate->value = run_script(*this, expr, nullptr);
        body().check_value(*coordinate, coordinate->value);
    }
}

void ScriptedAggregate::set_rate(const Setup& rate) {
    Outline outline;
    const Expr expr = rate.expression({.watched = true, .own_names = true, .outline = &outline});
    if (Coordinate* coordinate = named_coordinate(body(), rate); coordinate != nullptr && expr) {
        coordinate->formula = outline;
        body().depend_on(expr);
    }
}

void ScriptedAggregate::set_closed_forms(const Setup& forms) {
    if (!forms.given()) {
        return;
    }
    std::vector<Binding> names{{"elapsed", &body().elapsed}};
    for (const Coordinate* coordinate : body().coordinates) {
        names.push_back({coordinate->name, &coordinate->at_jump});
    }
    auto* inputs = run().arena().make<ClosedFormInputs>(body());
    for (const Setup& form : forms.entries()) {
        const Expr expr = form.expression({.watched = true, .names = names});
        Coordinate* coordinate = named_coordinate(body(), form);
        if (coordinate == nullptr || !expr) {
            continue;
        }
        if (coordinate->law != Law::closed_form) {
            form.error(fmt::format("'{}' has both a rate and a closed form", form.key()), "keep one of them");
        } else if (expr.reads().continuous) {
            form.error("a closed form cannot read `now` or state as it moves",
                       "write it with `elapsed` and the bare names of its own state, or give a rate instead");
        } else {
            coordinate->formula = {.moves = true, .smooth = true, .op = expr.op()};
            body().depend_on(expr);
            inputs->follow(expr);
        }
    }
}

void ScriptedAggregate::add_scripted_rule(const Setup& rule) {
    Outline outline;
    const Expr when = rule["when"].expression({.watched = true, .own_names = true, .outline = &outline});
    const Expr signal = rule["emit"].expression({.any_value = true, .own_names = true});
    const Expr jump = rule["do"].hook({.own_names = true});
    const bool edge = rule["edge"].flag();
    std::string hint;
    const std::optional<uint32_t> port = find_output(rule["port"].text(), hint);
    if (!port) {
        rule["port"].error(fmt::format("'{}' has no output '{}'", name(), rule["port"].text()), hint);
    } else if (rule["port"].given() && !rule["emit"].given()) {
        rule["port"].error("this rule has a port but nothing to send", "add emit: VALUE");
    } else if (!rule["do"].given() && !edge) {
        rule.warning("this rule would fire without end, since nothing ends its condition",
                     "add edge: true to fire once each time that it turns true, or a do that changes the state");
    }
    if (!when || !port) {
        return;
    }
    if (outline.smooth && outline.kind != Outline::Kind::whole) {
        rule["when"].error("this is a continuous value, not a condition", "compare it with >= or <=");
    }
    for (const Expr& script : {signal, jump}) {
        body().self_contained &=
            !script || (!script.reads().outside && !script.reads().draws && !script.reads().repeats);
    }
    // A jump that looks at the clock, or at a count, may do something else next time.
    const std::string_view text = jump ? rule["do"].node()->text() : "";
    body().self_contained &=
        text.find("now") == std::string_view::npos && text.find("emitted") == std::string_view::npos;
    body().depend_on(when);
    const auto* action = run().arena().make<RuleScripts>(*this, signal.op(), *port, jump.op());
    body().rules.emplace_back(body(), when, outline, *action, edge);
}

std::optional<uint32_t> ScriptedAggregate::find_output(std::string_view name, std::string& hint) const {
    std::vector<std::string_view> names;
    for (const PortSpec& port : ports()) {
        if (port.direction == Direction::output) {
            names.push_back(port.name);
        }
    }
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return static_cast<uint32_t>(found - names.begin());
    }
    hint = did_you_mean(name, names);
    hint = hint.empty() ? fmt::format("declare it: outputs: [{}]", name) : hint;
    return std::nullopt;
}

void ScriptedAggregate::add_handler(const Setup& script, const std::vector<Setup>& fields) {
    const std::span<double> cells(run().arena().make_array<double>(fields.size()), fields.size());
    std::vector<Binding> names{{"value", &value_}};
    for (const Setup& field : fields) {
        if (std::ranges::count(body().coordinates, field.text(), &Coordinate::name) != 0 ||
            std::ranges::count(names, field.text(), &Binding::name) != 0) {
            field.error(fmt::format("the name '{}' is taken here", field.text()), "give the field another name");
        }
        check_new_name(field, field.text(), "a field");
        names.push_back({field.text(), &cells[names.size() - 1]});
    }
    handlers_.push_back({script.hook({.own_names = true, .names = names}), cells});
}

void ScriptedAggregate::on_input(uint32_t port, double value) {
    const Handler& handler = handlers_[port];
    value_ = value;
    if (!handler.fields.empty()) [[unlikely]] {
        unpack(port, value);
    }
    if (handler.script) {
        handler.script({now()});
    }
}

void ScriptedAggregate::unpack(uint32_t port, double value) const {
    const std::span<double> fields = handlers_[port].fields;
    const std::span<const double> given = kind_of(value) == ValueKind::list
                                              ? std::span<const double>(run().values().list_of(value))
                                              : std::span(&value, 1);
    if (given.size() != fields.size()) {
        // The declared output stands between the declared inputs and the further ones.
        throw RunError(fmt::format("the port '{}' takes {} fields, but the signal is {}", ports()[port + 1].name,
                                   fields.size(), run().describe(value)),
                       "send a list with one entry for each field");
    }
    std::ranges::copy(given, fields.begin());
}

}  // namespace sluice
