#include "model/loader.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sluice/plugin.h>
#include <sluice/stepped.h>

#include <charconv>
#include <cmath>

#include "base/text.h"
#include "model/actions.h"
#include "model/connections.h"
#include "model/outputs.h"

namespace sluice {
namespace {

constexpr uint64_t replications_if_random = 10;

class StopWhen final : public Watch {
public:
    StopWhen(Run& run, const Expr& condition) : Watch(run), condition_(condition) {
        follow(condition);
        keep_run_alive();
    }

private:
    void refresh() override {
        if (evaluate_and_arm(condition_, Change::truth) != 0) {
            run().end();
        }
    }

    Expr condition_;
};

std::string file_stem(std::string_view path) {
    path.remove_prefix(path.rfind('/') + 1);
    return std::string(path.substr(0, path.rfind('.')));
}

uint64_t whole_number(const Setup& setup, uint64_t otherwise) {
    // Digits are read directly, since a double cannot hold every seed.
    const std::string_view text = setup.given() ? setup.node()->text() : std::string_view();
    uint64_t digits = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), digits);
    const double value = setup.number(NAN);
    if (std::isnan(value)) {
        return otherwise;
    }
    if (problem == std::errc() && end == text.data() + text.size()) {
        return digits;
    }
    if (value != std::floor(value) || value >= 0x1p64) {
        setup.error(fmt::format("'{}' cannot be {}", setup.key(), value), "make it a whole number below 2^64");
        return otherwise;
    }
    return static_cast<uint64_t>(value);
}

}  // namespace

void release_freed_memory(const Run& run) {
    constexpr size_t elements_in_a_large_model = 50'000;
    if (run.elements().size() > elements_in_a_large_model) {
        malloc_trim(0);
    }
}

ModelFacts Loader::build() {
    ModelScope& top = open();
    const Setup run = load_.setup_of(top)["run"];
    read_run(run);
    if (load_.options.until) {
        facts_.settings.until = read_time(top, "the end of the run", *load_.options.until);
    }
    if (const RunSettings& settings = facts_.settings; settings.warmup > settings.until) {
        run["warmup"].error(
            fmt::format("the warm-up ends at {}, after the run does at {}", plain_decimal(to_units(settings.warmup)),
                        plain_decimal(to_units(settings.until))),
            "shorten the warm-up, or run for longer");
    }
    if (facts_.automatic_warmup && facts_.settings.until == never && run_is_clear_) {
        run["warmup"].error("a warm-up can be found only for a run of known length", "add run: {until: TIME}");
    }
    load_.run.set_settings(facts_.settings);
    // The end and the warm-up are not events, so the clock's step need not divide them.
    load_.smallest_step = 0;

    declarations_.fill_top();
    std::vector<const ModelScope*> scopes;
    top.list_inner_first(scopes);
    build_elements(scopes);
    add_scripts(scopes);
    check_network();
    check_ending(run);
    choose_clock(run["dt"]);
    load_.run.seal(network_diagnostics());
    facts_.replications = whole_number(run["replications"], load_.run.is_random() ? replications_if_random : 1);
    load_.diagnostics.throw_if_errors();

    list_parameters(top);
    facts_.settings = load_.run.settings();
    facts_.types = load_.types;
    facts_.tables = std::move(load_.tables);
    facts_.warnings = load_.diagnostics.sorted();
    return std::move(facts_);
}

Tick Loader::parse_time(std::string_view text) {
    const Tick time = read_time(open(), "the time", text);
    load_.diagnostics.throw_if_errors();
    return time;
}

/// Reads what every expression depends on: the format, the unit of time, the date of time 0 and the parameters.
ModelScope& Loader::open() {
    const Node& root = load_.document.root();
    if (!root.is_map()) {
        load_.give_up({std::max(root.place().line, 1U), 1},
                      root.is_null() ? "the model is empty" : "this is not a model",
                      "a model starts with `sluice: 1` and has `elements`; `sluice new` writes one to start from");
    }
    if (const Node* version = root.find("sluice"); version != nullptr && parse_number(version->text()) != 1.0) {
        load_.give_up(version->place(),
                      fmt::format("this program reads version 1 of the format, not '{}'", version->text()),
                      "write sluice: 1, or use a later release of the program");
    }
    const Node& body = *load_.keys.check(root, {"the model", Model::file_properties()});
    run_is_clear_ = load_.keys.losses() == 0;
    load_.incomplete = !run_is_clear_ && body.find("connect") == nullptr;
    if (body.find("elements") == nullptr) {
        load_.diagnostics.throw_if_errors();
    }
    ModelScope& top = declarations_.open_top(body);
    const Setup setup = load_.setup_of(top);
    facts_.name = setup["name"].given() ? std::string(setup["name"].text()) : file_stem(load_.document.path());
    load_plugins(setup["plugins"]);
    read_calendar(setup);
    load_.run.set_settings(facts_.settings);
    return top;
}

void Loader::load_plugins(const Setup& plugins) {
    for (const Setup& plugin : plugins.items()) {
        try {
            std::ranges::copy(load_plugin(plugin.text(), load_.options.plugin_folders),
                              std::back_inserter(load_.types));
        } catch (const ModelError& error) {
            // Every element of its types would look wrong without it.
            load_.give_up(plugin.place(), error.diagnostics().front().message, error.diagnostics().front().hint);
        }
    }
}

void Loader::read_calendar(const Setup& top) {
    static constexpr std::array<std::pair<std::string_view, int64_t>, 4> units{
        {{"s", 1}, {"min", 60}, {"h", 3600}, {"d", 86'400}}};
    std::tie(facts_.time_unit, load_.calendar.seconds_per_unit) =
        units.at(static_cast<size_t>(top["time_unit"].choice()));
    facts_.settings.seconds_per_unit = load_.calendar.seconds_per_unit;

    const Setup start = top["run"]["start"];
    if (!start.given()) {
        return;
    }
    load_.calendar.start = parse_date(start.text());
    if (!load_.calendar.start || load_.calendar.start->microseconds % microseconds_per_second != 0) {
        // Every other date would look wrong without it.
        load_.give_up(start.place(), fmt::format("run.start cannot be '{}'", start.text()),
                      "write a date like 2024-03-31 or 2024-03-31 08:30");
    }
    facts_.settings.start = load_.calendar.start->microseconds / microseconds_per_second;
}

void Loader::read_run(const Setup& run) {
    const size_t errors = load_.diagnostics.error_count();
    RunSettings& settings = facts_.settings;
    settings.until = run["until"].ticks(never);
    facts_.automatic_warmup = run["warmup"].given() && run["warmup"].node()->text() == "auto";
    settings.warmup = load_.options.warmup.value_or(facts_.automatic_warmup ? 0 : run["warmup"].ticks());
    for (const auto& [key, time] : {std::pair("until", settings.until), std::pair("warmup", settings.warmup)}) {
        if (time == too_late) {
            run[key].error("the clock cannot go past 10^9 time units", "use a longer time_unit");
        }
    }
    settings.has_stop_when = run["stop_when"].given();
    settings.tolerance = run["tolerance"].number(settings.tolerance);
    settings.max_items = whole_number(run["max_items"], settings.max_items);
    facts_.seed = whole_number(run["seed"], facts_.seed);
    if (run["control"].choice() == 1) {
        Stepped::synchronize(load_.run);
    }
    run_is_clear_ = run_is_clear_ && load_.diagnostics.error_count() == errors;
}

Tick Loader::read_time(const ModelScope& top, std::string_view what, std::string_view text) {
    const size_t errors = load_.diagnostics.error_count();
    const Node node = Node::scalar(load_.keep(trim(text)));
    const LoadContext context{&load_, &top};
    const Tick time = Setup(context, &node, nullptr, 0, {}).ticks(never);
    if (load_.diagnostics.error_count() != errors || time == too_late) {
        run_is_clear_ = false;
        load_.diagnostics.error({}, fmt::format("{} cannot be '{}'", what, text),
                                "write a time as in the model, such as 480 or '8 h', of at most 10^9 time units");
    }
    return time;
}

template <class Visit>
void Loader::each_element(Visit visit) {
    for (size_t at = 0; at < order_.size(); ++at) {
        for (size_t stage = 0; stage < 4 && at + Load::look_ahead < order_.size(); ++stage) {
            load_.prefetch(order_[at + (Load::look_ahead >> stage)], stage);
        }
        visit(load_.elements[order_[at]]);
    }
}

void Loader::build_elements(std::span<const ModelScope* const> scopes) {
    Connections connections(load_);
    for (const ModelScope* scope : scopes) {
        connections.find(*scope);
    }
    order_ = connections.element_order();
    std::vector<Element*> ordered(order_.size());
    std::ranges::transform(order_, ordered.begin(), [&](uint32_t index) { return load_.run.identity(index).element; });
    load_.run.set_element_order(std::move(ordered));
    const size_t errors_before = load_.diagnostics.error_count();
    each_element([&](Placed& placed) {
        const size_t errors = load_.diagnostics.error_count();
        const size_t tables = load_.tables_asked_for;
        placed.context.self->configure(placed.setup());
        if (load_.diagnostics.error_count() != errors) {
            placed.context.damaged = true;
            load_.lost_attributes = load_.lost_attributes || load_.tables_asked_for != tables;
        }
    });
    connections.make();
    release_freed_memory(load_.run);  // The list of connections, before the kernel lays out its own.
    load_.incomplete = load_.incomplete || load_.diagnostics.error_count() != errors_before;
}

void Loader::add_scripts(std::span<const ModelScope* const> scopes) {
    for (const ModelScope* scope : scopes) {
        const Setup body = load_.setup_of(*scope);
        for (const Setup& action : body["actions"].items()) {
            if (add_action(action) && !endless_action_) {
                endless_action_ = action.place();
            }
        }
        add_probes(load_, *scope, body["watch"]);
    }
    const Setup top = load_.setup_of(*scopes.back());
    Run& run = load_.run;
    run.set_reset_hook(top["on_reset"].hook());
    if (const Expr condition = top["run"]["stop_when"].expression({.watched = true})) {
        run.arena().make<StopWhen>(run, condition);
    }
    // Outputs come last, since they may read the tallies and states that any other script names.
    for (const ModelScope* scope : scopes) {
        add_outputs(load_, *scope, load_.setup_of(*scope)["outputs"]);
    }
}

void Loader::check_network() {
    load_.run.plan(network_diagnostics());
    each_element([](const Placed& placed) {
        if (!placed.context.damaged) {
            placed.context.self->check(placed.setup());
        }
    });
    if (load_.keys.losses() == 0 && !load_.lost_attributes) {
        load_.compiler.finish();
    }
}

void Loader::check_ending(const Setup& run) {
    if (!run_is_clear_ || facts_.settings.until != never || run["stop_when"].given()) {
        return;
    }
    const std::string cure = "add run: {until: TIME} or {stop_when: CONDITION}";
    for (const Placed& placed : load_.elements) {
        const Element& element = *placed.context.self;
        if (!placed.context.damaged && element.endless()) {
            const bool can_limit = element.type().property("limit") != nullptr;
            const ElementType& type = element.type();
            const char* why = type.traits.holds_items && !type.traits.creates_items
                                  ? "is in a loop that items never leave"
                                  : "goes on for ever";
            placed.setup().error(fmt::format("the run would never end, since '{}' {}", element.name(), why),
                                 cure + (can_limit ? fmt::format(", or give '{}' a limit", element.name()) : ""));
            return;
        }
    }
    if (endless_action_) {
        load_.diagnostics.error(*endless_action_, "the run would never end, since this action repeats for ever",
                                cure + ", or give the action an until");
    }
}

void Loader::choose_clock(const Setup& dt) {
    facts_.smallest_step = load_.smallest_step;
    if (dt.given()) {
        const bool automatic = dt.node()->text() == "auto";
        const Tick step = automatic ? facts_.smallest_step : dt.ticks(1);
        if (step > 0 && step <= last_tick) {
            load_.run.set_dt(step);
        } else if (!automatic) {
            dt.error("'dt' must be more than 0, and finite", "remove it for a clock that jumps from event to event");
        } else if (!load_.diagnostics.has_errors()) {
            dt.error("the model has no fixed duration from which to derive a step", "give the step, as in dt: 0.1");
        }
    }
}

void Loader::list_parameters(const ModelScope& top) {
    for (const ModelScope::Declared& declared : top.declared()) {
        if (declared.parameter == nullptr) {
            break;
        }
        const double value = declared.parameter->symbol.value;
        facts_.parameters.push_back(
            {declared.name, kind_of(value) == ValueKind::number ? std::optional(value) : std::nullopt});
    }
}

}  // namespace sluice
