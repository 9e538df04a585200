#include "elements/water/routing.h"

#include <cmath>

#include "elements/stepped/units.h"

namespace sluice {

ElementType Routing::declare() {
    ElementType type = WaterElement::declare();
    type.add_properties(
        {{.name = "step", .kind = PropertySpec::Kind::duration, .help = "The time between steps.", .required = true}});
    type.ports = {{"inflow", Direction::input, Carries::records, "Instants, means or totals."},
                  {"outflow", Direction::output, Carries::records, "Instants."}};
    return type;
}

void Routing::configure(const Setup& setup) {
    WaterElement::configure(setup);
    look_back();
    keep("last_inflow", last_inflow_);
    keep("last_outflow", last_outflow_);
}

void Routing::adapt() {
    reads_means_ = inflow.provided().covers_interval();
    if (reads_means_) {
        inflow.format.kind = RecordKind::mean;
        inflow.ahead = -step_length();
    }
}

void Routing::settle() {
    outflow.format.unit = inflow.format.unit;
    step_volume = seconds(step_length()) / seconds_in_rate(inflow.format.unit, run().settings().seconds_per_unit);
}

void Routing::reset() {
    WaterElement::reset();
    last_inflow_ = undefined;
    last_outflow_ = 0;
}

WaterElement::Moved Routing::move_water() {
    const double value = inflow.value();
    Moved moved;
    if (std::isnan(last_inflow_)) [[unlikely]] {
        moved.outflow = begin(value);
    } else {
        const Flow in{last_inflow_, reads_means_ ? value : (last_inflow_ + value) / 2, value};
        const Flow out = route(in);
        moved = {in.mean * step_volume, out.mean * step_volume, 0, out.after};
    }
    last_inflow_ = value;
    last_outflow_ = moved.outflow;
    outflow.send(moved.outflow);
    return moved;
}

}  // namespace sluice
