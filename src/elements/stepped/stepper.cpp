#include "elements/stepped/stepper.h"

#include <fmt/core.h>

#include <algorithm>

#include "elements/stepped/cells.h"
#include "elements/stepped/network.h"
#include "elements/stepped/port_setup.h"
#include "elements/stepped/send.h"

namespace sluice {
namespace {

bool holds_lists(const std::vector<double>& entries) {
    return std::ranges::any_of(entries, [](double entry) { return kind_of(entry) == ValueKind::list; });
}

}  // namespace

/// Has the step tried again when something that `ready` reads has changed.
class Stepper::ReadyWatch final : public Watch {
public:
    ReadyWatch(Stepper& stepper, const Expr& ready) : Watch(stepper.run()), stepper_(stepper), ready_(ready) {
        follow(ready);
    }

    void wait() {
        forget_clock();
        arm();
        // If only its own clock makes it false, waiting for the event clock would never end.
        if (!ready_.reads().motions.empty() && ready_({run().now()}) == 0) {
            arm(ready_, {run().now()}, Change::turns_true);
        }
    }

private:
    void refresh() override {
        if (stepper_.runner().wait.reason == Wait::For::ready) {
            stepper_.runner().network->wake();
        }
    }

    Stepper& stepper_;
    Expr ready_;
};

/// Its state as other scripts see it.
struct Stepper::StateAccess final : Op, Setter {
    StateAccess(Stepper& stepper, Variable& its_variable)
        : runner(stepper.runner()),
          variable(its_variable),
          values(stepper.run().values()),
          shown(kind_of(variable.initial) == ValueKind::list ? values.mutable_list() : unset) {}

    double eval(Frame& /*frame*/) const override {
        if (runner.stepping) {
            return variable.value;
        }
        runner.network->catch_up(runner);
        double value = shown;
        runner.kept.look_at(runner.element.now(), [&] {
            if (kind_of(shown) == ValueKind::list) {
                values.list_of(shown) = values.list_of(variable.value);
            } else {
                value = variable.value;
            }
        });
        return value;
    }

    void expect(const Element* writer) const override { runner.paced = runner.paced || writer != &runner.element; }

    void set(Frame& /*frame*/, double value) const override {
        if (!runner.stepping && !runner.paced) {
            runner.network->catch_up(runner);
        }
        variable.value = value;
        variable.changes.notify();
        static_cast<Stepper&>(runner.element).changed();
    }

    Runner& runner;
    Variable& variable;
    Values& values;
    double shown;  // The copy that is handed out of a list.
};

ElementType Stepper::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Stepped::declare();
    type.name = "stepper";
    type.help = "Runs a script at every step of its own clock, reading inputs and sending outputs.";
    type.add_properties({
        {.name = "step", .kind = duration, .help = "The time between steps, the first at 0.", .required = true},
        {"timing", choice, "`send` stamps the step's time, or its end.", "present", {"present", "forecast"}},
        {"inputs", any, "A list of names, or a map of each to {kind, unit, shape, fields, ahead, over}."},
        {"outputs", any, "A list of names, or a map of each to {kind, unit, shape, fields, initial}."},
        {"state", map, "Values that last from step to step, each with its initial value: a number or a flat list."},
        {"ready", condition, "A step waits until this is true, and until its inputs have their data."},
        {"on_step", hook, "The step. It reads inputs and state by name, and calls send(output, value)."},
    });
    type.add_results({{"NAME.final", "Each number in `state`, at the end."}});
    return type;
}

void Stepper::shape(const Setup& setup) {
    Stepped::shape(setup);
    read_ports(setup["inputs"], Direction::input);
    read_ports(setup["outputs"], Direction::output);
    read_state(setup["state"]);
}

bool Stepper::take_name(const Setup& setup, std::string_view name, Direction direction) {
    const bool taken = std::ranges::any_of(
        ports(), [&](const PortSpec& port) { return port.name == name && port.direction == direction; });
    if (taken) {
        setup.error(fmt::format("'{}' is already the name of a port", name), "choose another name");
    } else if (!is_script_name(name) || is_reserved_name(name)) {
        setup.error(fmt::format("scripts could not use the name '{}'", name),
                    "choose another, of letters, digits and _");
    } else {
        return true;
    }
    return false;
}

void Stepper::read_ports(const Setup& ports, Direction direction) {
    const bool detailed = ports.given() && ports.node()->is_map();
    for (const Setup& entry : detailed ? ports.entries() : ports.items()) {
        const std::string_view name = detailed ? entry.key() : entry.text();
        if (!take_name(entry, name, direction)) {
            continue;
        }
        Input* input = direction == Direction::input ? &add_input(name) : nullptr;
        Output* output = direction == Direction::output ? &add_output(name) : nullptr;
        if (!detailed || entry.node()->is_null()) {
            continue;
        }
        const Setup port = entry.with_fields(port_keys(direction));
        if (output != nullptr) {
            output->format = read_format(port);
            output->initial = read_initial(port["initial"], output->format.width());
            continue;
        }
        input->format = read_format(port);
        input->ahead = port["ahead"].ticks();
        input->window = port["over"].ticks();
        if (port["over"].given() && (!input->format.covers_interval() || input->window == 0)) {
            port["over"].error("'over' is the interval of a total or a mean", "state the kind, and a time above 0");
        }
        if (constexpr Tick farthest = last_tick / 100; input->ahead > farthest || input->window > farthest) {
            port.error("an input cannot read further ahead than 10^7 time units");
        }
    }
}

void Stepper::read_state(const Setup& state) {
    Values& values = run().values();
    for (const Setup& entry : state.entries()) {
        if (!take_name(entry, entry.key(), Direction::input) || !take_name(entry, entry.key(), Direction::output)) {
            continue;
        }
        const bool compound = entry.node()->is_list() || entry.node()->quoted();
        const double initial = compound || !is_script_name(entry.node()->text()) ? entry.value() : entry.number();
        Variable& variable = state_.emplace_back(Variable{std::string(entry.key()), initial, initial, {}});
        if (kind_of(initial) != ValueKind::list) {
            keep(variable.name, variable.value);
            continue;
        }
        if (holds_lists(values.list_of(initial))) {
            entry.error("a list in 'state' cannot hold lists",
                        "keep a grid as one list, and index it by row * n + column");
        }
        variable.value = values.mutable_list(values.list_of(initial));
        keep(variable.name, values.list_of(variable.value));
        lists_.push_back(&variable);
    }
}

void Stepper::configure(const Setup& setup) {
    Stepped::configure(setup);
    set_step(setup["step"]);
    if (setup["timing"].choice() == 1) {
        set_forecast();
    }
    runner().holds_values = true;
    // These may assign its state, at times that only the event clock knows.
    for (const std::string_view hook : {"on_message", "on_timer", "on_stop", "on_resume", "on_collision"}) {
        if (setup[hook].given()) {
            keep_pace();
        }
    }
    compile_scripts(setup);
}

void Stepper::compile_scripts(const Setup& setup) {
    for (const auto& track : runner().tracks) {
        track->output.habit = Output::Habit::some_steps;
    }
    compiling_ = true;
    ready_ = setup["ready"].expression({.watched = true, .own_names = true});
    on_step_ = setup["on_step"].hook({.own_names = true});
    compiling_ = false;
    if ((ready_ && ready_.reads().outside) || (on_step_ && on_step_.reads().outside)) {
        keep_pace();
    }
    if (ready_) {
        ready_watch_ = run().arena().make<ReadyWatch>(*this, ready_);
    }
    if (!on_step_ || runner().tracks.empty()) {
        return;
    }
    const Syntax script = parse_script(setup["on_step"].text());
    for (const auto& track : runner().tracks) {
        if (!track->revises() && always_sends(script, track->port())) {
            track->output.habit = Output::Habit::every_step;
        }
    }
}

Output* Stepper::find_output(std::string_view name) {
    const auto found = std::ranges::find(runner().tracks, name, &Track::port);
    return found == runner().tracks.end() ? nullptr : &(*found)->output;
}

Variable* Stepper::find_state(std::string_view name) {
    const auto found = std::ranges::find(state_, name, &Variable::name);
    return found == state_.end() ? nullptr : &*found;
}

void Stepper::expect_records() { runner().keeps_records = true; }
bool Stepper::beyond_the_end() const { return runner().beyond_the_end; }

void Stepper::hold_record(NamedTally& tally, double value, double key) {
    runner().held_records().push_back({time(), &tally, value, key});
}

void Stepper::figures(Figures& figures) {
    Stepped::figures(figures);
    for (Variable& variable : state_) {
        if (figures.wants(variable.name)) {
            const auto* access = figures.arena().make<StateAccess>(*this, variable);
            const bool is_list = kind_of(variable.initial) == ValueKind::list;
            figures.take({.read = access,
                          .write = is_list ? nullptr : access,
                          .any_value = kind_of(variable.initial) != ValueKind::number});
        }
    }
    // Inputs hold a value only during a step.
    for (size_t index = 0; compiling_ && index < runner().inputs.size(); ++index) {
        const Input& input = *runner().inputs[index];
        each_field(runner().port_name(input), input.format, [&](std::string_view figure, size_t field) {
            if (input.format.width() == 1 && input.format.shape.empty()) {
                figures.add(figure, [&input] { return input.value(); });
            } else if (figures.wants(figure)) {
                const auto* cells = figures.arena().make<CellValue>(run().values(), input.format, field);
                figures.add(figure, [&input, cells] { return cells->of(input.values()); }, !input.format.shape.empty());
            }
        });
    }
}

void Stepper::reset() {
    Stepped::reset();
    Values& values = run().values();
    for (Variable& variable : state_) {
        if (kind_of(variable.initial) == ValueKind::list) {
            values.list_of(variable.value) = values.list_of(variable.initial);
        } else {
            variable.value = variable.initial;
        }
    }
}

bool Stepper::ready() {
    if (!ready_ || ready_({time()}) != 0) {
        return true;
    }
    ready_watch_->wait();
    return false;
}

void Stepper::step() {
    if (on_step_) {
        on_step_({time()});
        check_lists();
    }
}

void Stepper::check_lists() {
    const Values& values = run().values();
    for (const Variable* variable : lists_) {
        const std::vector<double>& entries = values.list_of(variable->value);
        if (const size_t size = values.list_of(variable->initial).size();
            entries.size() != size || holds_lists(entries)) {
            throw RunError(fmt::format("the state '{}' must stay a flat list of {}", variable->name, size),
                           "keep a list that grows under `variables`");
        }
    }
}

void Stepper::report_steps(Results& results) {
    for (const Variable& variable : state_) {
        if (kind_of(variable.value) == ValueKind::number) {
            results.add(variable.name + ".final", variable.value);
        }
    }
}

}  // namespace sluice
