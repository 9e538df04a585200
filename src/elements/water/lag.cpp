#include "elements/water/lag.h"

namespace sluice {

ElementType Lag::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Routing::declare();
    type.name = "lag";
    type.help = "A reach that delays its inflow.";
    type.add_properties({
        {.name = "lag",
         .kind = duration,
         .help = "The delay. It need not be a whole number of steps.",
         .required = true},
        {"initial_outflow", number, "The flow that is on its way at the start. By default, the first inflow."},
    });
    return type;
}

void Lag::configure(const Setup& setup) {
    Routing::configure(setup);
    const double steps = seconds_in(setup["lag"]) / seconds(step_length());
    line_.delay(steps, setup["lag"]);
    // The mean over the last step is already half a step old.
    line_for_means_.delay(std::max(steps - 0.5, 0.0), setup["lag"]);
    if (setup["initial_outflow"].given()) {
        initial_outflow_ = setup["initial_outflow"].number();
    }
    keep("on_its_way", line_.pending);
}

void Lag::settle() {
    Routing::settle();
    if (reads_means()) {
        line_ = line_for_means_;
    }
}

void Lag::reset() {
    Routing::reset();
    line_.fill(0);
}

double Lag::begin(double first) {
    const double earlier = initial_outflow_.value_or(first);
    line_.fill(earlier);
    return line_.pass(reads_means() ? earlier : first);
}

/// A value at the end of a step stands for half of that step and half of the next.
double Lag::stored() const {
    return (line_.stored() + (last_outflow() - (reads_means() ? 0 : last_inflow())) / 2) * step_volume;
}

}  // namespace sluice
