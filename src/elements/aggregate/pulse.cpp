#include "elements/aggregate/pulse.h"

#include "elements/aggregate/systems.h"

namespace sluice {

ElementType Pulse::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Element::declare();
    type.name = "pulse";
    type.family = "aggregate";
    type.help = "Sends signals. It needs one of interarrival, rate and times.";
    type.ports = {{"output", Direction::output, Carries::signals, "Its signals."}};
    type.add_properties({
        {"interarrival", duration, "The gap between signals. The first comes after one gap."},
        {"rate", expression, "Random (Poisson) signals per time unit. It may change, and is followed exactly."},
        {"times", any, "A list of times."},
        {"value", expression, "What each signal carries: a number, text or a list.", "1"},
        {.name = "limit", .kind = number, .help = "The most signals to send.", .fallback = "inf", .min = 0},
    });
    type.add_results({{"emitted", "Signals sent."}});
    return type;
}

void Pulse::configure(const Setup& setup) {
    Element::configure(setup);
    clock_.read(setup, {"interarrival", "rate", "times"}, "signals");
    clock_.set_limit(setup["limit"]);
    clock_.set_order(run().service<Systems>().next_pulse_order());
    value_ = setup["value"].expression({.any_value = true});
}

void Pulse::reset() {
    Element::reset();
    clock_.reset();
    emitted_ = 0;
}

void Pulse::on_timer(Timer& timer) {
    if (!clock_.is_simple() || !clock_.tick_if_quick(run(), now())) [[unlikely]] {
        if (!clock_.arrives(timer)) {
            return;
        }
        clock_.wind();
    }
    const double value = value_({now()});
    ++emitted_;
    changed();
    outlet_.send_last(value);
}

void Pulse::figures(Figures& figures) {
    Element::figures(figures);
    figures.add("emitted", [this] { return emitted_; });
}

void Pulse::report(Results& results) {
    Element::report(results);
    results.add("emitted", static_cast<double>(emitted_));
}

void Pulse::clear_statistics() {
    Element::clear_statistics();
    emitted_ = 0;
    changed();
}

void Pulse::save(Archive& archive) {
    Element::save(archive);
    archive.counter("emitted", emitted_);
    archive("clock", clock_);
}

}  // namespace sluice
