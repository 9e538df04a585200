#include "elements/water/runoff.h"

#include <fmt/core.h>

namespace sluice {

ElementType Runoff::declare() {
    using enum PropertySpec::Kind;
    ElementType type = WaterElement::declare();
    type.add_properties({
        {.name = "step", .kind = duration, .help = "The time between steps.", .required = true},
        {.name = "area", .kind = number, .help = "The catchment's area, for `discharge`.", .unit = "km2"},
    });
    type.ports = {{"rain", Direction::input, Carries::records, "A total, in mm."},
                  {"flow", Direction::output, Carries::records, "A total, in mm."},
                  {"discharge", Direction::output, Carries::records, "The same as a mean in m3/s. It needs `area`."}};
    return type;
}

void Runoff::configure(const Setup& setup) {
    WaterElement::configure(setup);
    rain_.least = 0;
    area_ = setup["area"].given() ? quantity(setup["area"], "km2") : 0;
}

WaterElement::Moved Runoff::run_off(double flow, double lost) {
    flow_.send(flow);
    if (area_ != 0) {
        discharge_.send(flow * outflow_per_mm_);
    }
    return {rain(), flow, lost, flow * outflow_per_mm_};
}

void Runoff::run_off(std::span<const double> flows, const double* lost) {
    steps_.resize(flows.size());
    std::array<double, longest_batch> outflows;
    for (size_t index = 0; index < flows.size(); ++index) {
        outflows[index] = flows[index] * outflow_per_mm_;
        steps_[index] = {rain_.batch()[index], flows[index], lost[index], outflows[index]};
    }
    flow_.send_batch(flows);
    if (area_ != 0) {
        discharge_.send_batch(std::span(outflows).first(flows.size()));
    }
    add_to_balance(steps_);
}

void Runoff::settle() {
    constexpr double cubic_metres_in_a_mm_on_a_km2 = 1000;
    outflow_per_mm_ = area_ == 0 ? 1 : area_ * cubic_metres_in_a_mm_on_a_km2 / seconds(step_length());
    if (area_ == 0 && discharge_.used()) {
        refuse(fmt::format("{}.discharge is used, but '{}' has no area", name(), name()), "add area: KM2");
    }
}

}  // namespace sluice
