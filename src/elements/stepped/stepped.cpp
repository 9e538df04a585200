#include <fmt/core.h>
#include <sluice/stepped.h>

#include <algorithm>

#include "elements/stepped/cells.h"
#include "elements/stepped/network.h"

namespace sluice {
namespace {

/// Reads an output's last record.
class OutputOp final : public Op {
public:
    /// One that is made after loading is for display, so it gives NaN where a script would fail.
    OutputOp(Track& track, size_t field, bool for_display)
        : track_(track),
          link_(track.script_link()),
          value_(track.owner.element.run().values(), track.output.format, field),
          for_display_(for_display) {}

    double eval(Frame& frame) const override {
        Runner& runner = track_.owner;
        const Tick time = runner.stepping && !runner.paced ? runner.clock : runner.network->script_time(frame);
        runner.network->serve_script(track_, time, !for_display_);
        const std::span<const double> record = link_.last_record(time);
        if (!record.empty()) {
            return value_.of(record);
        }
        if (for_display_ || runner.network->finishing()) {
            return undefined;
        }
        throw RunError(
            fmt::format("a script reads {}, which has no record stamped {} or earlier", track_.name(), time_text(time)),
            "give that output an `initial` record, or read it later");
    }

private:
    Track& track_;
    RecordLink& link_;
    CellValue value_;
    bool for_display_;
};

}  // namespace

Stepped::Stepped() : runner_(std::make_unique<Runner>(*this)) {}
Stepped::~Stepped() = default;

ElementType Stepped::declare() {
    ElementType type = Element::declare();
    type.family = "Stepped models";
    type.traits.steps = true;
    return type;
}

void Stepped::synchronize(Run& run) { run.service<Network>().synchronize(); }
void Stepped::watch_output(size_t output) { runner_->tracks.at(output)->watched = true; }

std::span<const PortSpec> Stepped::ports() const { return ports_.empty() ? Element::ports() : ports_; }

void Stepped::add_port(std::string_view name, Direction direction) {
    if (ports_.empty()) {
        ports_ = type().ports;
    }
    ports_.push_back({name, direction, Carries::records});
}

Input& Stepped::add_input(std::string_view name) {
    add_port(name, Direction::input);
    return *run().arena().make<Input>(*this);
}

Output& Stepped::add_output(std::string_view name) {
    add_port(name, Direction::output);
    return *run().arena().make<Output>(*this);
}

void Stepped::configure(const Setup& setup) {
    Element::configure(setup);
    runner_->place = setup.place();
    run().service<Network>().add(*runner_, setup.diagnostics());
}

void Stepped::set_step(const Setup& step) {
    const Tick length = step.ticks(ticks_per_unit);
    if (length <= 0 || length > last_tick) {
        step.error(fmt::format("'{}' must be more than 0, and finite", step.key()), "write it like 1 h or 15 min");
    }
    set_step(length > 0 && length <= last_tick ? length : ticks_per_unit);
}

void Stepped::set_step(Tick step) { runner_->step = step; }
void Stepped::step_with(Input& input) { runner_->leading_input = &input; }
void Stepped::set_forecast() { runner_->forecasts = true; }
void Stepped::take_batches() { runner_->takes_batches = true; }
void Stepped::keep_pace() { runner_->paced = true; }
void Stepped::keep(std::string_view name, double& value) { runner_->kept.keep(name, value); }
void Stepped::keep(std::string_view name, std::vector<double>& values) { runner_->kept.keep(name, values); }
Input& Stepped::input_for(uint32_t index) { return *runner_->inputs.at(index); }

void Stepped::connect(const Port& from, const Port& to, const Setup& setup) {
    auto* reader = dynamic_cast<Stepped*>(to.element);
    if (from.carries != Carries::records || reader == nullptr) {
        Element::connect(from, to, setup);
        return;
    }
    runner_->network->join(*runner_->tracks.at(from.index), *reader->runner_, reader->input_for(to.index), setup);
}

void Stepped::check(const Setup& setup) {
    for (const Input* input : runner_->inputs) {
        if (!input->connected() && !input->optional) {
            const std::string_view port = runner_->port_name(*input);
            setup.error(fmt::format("nothing feeds the input '{}' of '{}'", port, name()),
                        fmt::format("connect an output to {}.{}", name(), port));
        }
    }
}

void Stepped::refuse(std::string message, std::string hint) {
    runner_->network->diagnostics()->error(runner_->place, std::move(message), std::move(hint));
}

bool Stepped::endless() const { return runner_->step != 0; }
void Stepped::reset() { runner_->reset(); }

void Stepped::on_stop() {
    Element::on_stop();
    runner_->halt();
}

void Stepped::on_resume() {
    Element::on_resume();
    runner_->go_on();
}

void Stepped::figures(Figures& figures) {
    Element::figures(figures);
    const bool loaded = runner_->network != nullptr && runner_->network->diagnostics() == nullptr;
    for (const auto& track : runner_->tracks) {
        const RecordFormat& format = track->output.format;
        each_field(track->port(), format, [&](std::string_view figure, size_t field) {
            if (figures.wants(figure)) {
                figures.take({.read = figures.arena().make<OutputOp>(*track, field, loaded),
                              .any_value = !format.shape.empty()});
            }
        });
    }
}

void Stepped::report(Results& results) {
    if (runner_->network != nullptr) {
        runner_->network->catch_up(*runner_);
    }
    runner_->kept.look_at(now(), [&] { report_steps(results); });
}

void Stepped::save(Archive& archive) {
    Element::save(archive);
    archive("steps", *runner_);
}

Tick Stepped::time() const { return runner_->clock; }
Tick Stepped::step_length() const { return runner_->step; }
double Stepped::seconds(Tick ticks) const { return runner_->seconds(ticks); }

}  // namespace sluice
