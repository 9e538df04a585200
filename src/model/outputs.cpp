#include "model/outputs.h"

#include <fmt/core.h>
#include <sluice/stepped.h>

#include <algorithm>

#include "base/text.h"
#include "model/references.h"
#include "model/samples.h"

namespace sluice {
namespace {

class Outputs final : public Service {
public:
    struct Output {
        std::string_view name;
        Expr expr;
        double value = 0;  // Later outputs read it here.
    };

    explicit Outputs(Run& run) : run_(run) {}
    Output& add(std::string_view name, const Expr& expr) { return outputs_.emplace_back(Output{name, expr}); }

private:
    [[nodiscard]] std::string_view name() const override { return "outputs"; }
    void report(Results& results) override {
        if (!results.begin("", nullptr)) {
            return;
        }
        for (Output& output : outputs_) {
            output.value = output.expr({run_.now()});
            results.add(output.name, output.value);
        }
    }

    Run& run_;
    std::deque<Output> outputs_;
};

/// Records a value at the start, and after each instant that changes it.
class Probe final : public Watch {
public:
    Probe(Run& run, std::string_view name, const Expr& expr) : Watch(run, Role::observer), name_(name), expr_(expr) {
        follow(expr);
    }

    void reset() {
        last_ = unset;
        just_loaded_ = false;
        recorded_at = never;
    }
    void save(Archive& archive) {
        archive(name_, last_);
        just_loaded_ = just_loaded_ || archive.loading();
    }

    Tick recorded_at = never;

private:
    void refresh() override {
        arm();
        const Tick now = run().now();
        const Reads& reads = expr_.reads();
        const bool started = kind_of(last_) != ValueKind::unset;
        const bool jumped =
            std::ranges::any_of(reads.motions, [&](const Motion* each) { return each->jumped_at(now); });
        // What moves is recorded at its jumps, and not each time that more of its path becomes known.
        const bool only_moves = !reads.motions.empty() && reads.topics.size() <= reads.motions.size();
        const bool was_seen = std::exchange(just_loaded_, false) && reads.continuous;
        if (started && (was_seen || (only_moves && !jumped))) {
            return;
        }
        const double value = expr_({now});
        if (!same_value(value, std::exchange(last_, value)) || jumped) {
            run().record(name_, now, value);
            recorded_at = now;
        }
    }

    std::string_view name_;
    Expr expr_;
    double last_ = unset;
    bool just_loaded_ = false;
};

class Probes final : public Service {
public:
    explicit Probes(Run& run) : run_(run) {}
    Probe& add(std::string_view name, const Expr& expr) { return probes_.emplace_back(run_, name, expr); }

private:
    [[nodiscard]] std::string_view name() const override { return "watch"; }
    void reset() override {
        for (Probe& probe : probes_) {
            probe.reset();
        }
    }
    void save(Archive& archive) override {
        for (Probe& probe : probes_) {
            probe.save(archive);
        }
    }

    Run& run_;
    std::deque<Probe> probes_;
};

/// Its place among the element's outputs of records.
std::optional<size_t> find_record_output(const Element& element, std::string_view name) {
    size_t index = 0;
    for (const PortSpec& port : element.ports()) {
        if (port.carries == Carries::records && port.direction == Direction::output) {
            if (port.name == name) {
                return index;
            }
            ++index;
        }
    }
    return std::nullopt;
}

/// False if `item` is not a port of records, such as `dam.level` or `reach[*].outflow`.
bool watch_records(Load& load, const ModelScope& scope, const Setup& item) {
    const std::string_view text = trim(item.node()->text());
    const size_t dot = text.rfind('.');
    int depth = 0;
    const auto is_part_of_a_reference = [&](char c) {
        depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
        return depth > 0 || c == ']' || c == '.' || is_name_character(c);
    };
    const auto has_the_port = [&](const Run::Identity& each) {
        return each.type->traits.steps && find_record_output(*each.element, text.substr(dot + 1));
    };
    const Symbol::Kind first = scope.find(text.substr(0, text.find_first_of(".["))).kind;
    if (dot == std::string_view::npos || !std::ranges::all_of(text, is_part_of_a_reference) ||
        first == Symbol::Kind::variable || std::ranges::none_of(load.run.elements(), has_the_port)) {
        return false;
    }
    std::vector<Target> targets;
    if (!Reference(load, scope, *item.node(), text).follow(Direction::output, targets)) {
        return true;
    }
    for (const Target& target : targets) {
        auto* element = dynamic_cast<Stepped*>(target.element);
        const std::optional<size_t> output = find_record_output(*target.element, target.port);
        if (element == nullptr || !output) {
            return false;
        }
        element->watch_output(*output);
    }
    return true;
}

}  // namespace

void add_outputs(Load& load, const ModelScope& scope, const Setup& outputs) {
    std::vector<Binding> earlier;
    const std::vector<Setup> entries = outputs.entries();
    for (size_t index = 0; index < entries.size(); ++index) {
        const std::string_view name = entries[index].key();
        // Results have dots in their names, so an output without one cannot hide any.
        if (name.empty() || name.find('.') != std::string_view::npos) {
            load.diagnostics.error(outputs.node()->entries()[index].key.place(),
                                   fmt::format("'{}' cannot be the name of an output", name), "write _ for each dot");
        }
        const Expr expr = entries[index].expression({.results = true, .names = earlier});
        const Outputs::Output& output = load.run.service<Outputs>().add(scope.full_name(name), expr);
        if (scope.find(name).kind == Symbol::Kind::unknown) {
            earlier.push_back({name, &output.value});
        }
    }
}

void add_probes(Load& load, const ModelScope& scope, const Setup& watch) {
    for (const Setup& item : watch.items()) {
        if (watch_records(load, scope, item)) {
            continue;
        }
        const std::optional<Setup> sampled =
            item.node()->is_map() ? std::optional(item.with_fields(sample_properties())) : std::nullopt;
        const Setup value = sampled ? (*sampled)["value"] : item;
        if (const Expr expr = value.expression({.watched = true, .any_value = true})) {
            const std::string_view name = scope.full_name(trim(value.text()));
            Probe& probe = load.run.service<Probes>().add(name, expr);
            if (sampled) {
                add_samples(name, expr, (*sampled)["every"], &probe.recorded_at);
            }
        }
    }
}

}  // namespace sluice
