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

void Runoff::settle() {
    constexpr double cubic_metres_in_a_mm_on_a_km2 = 1000;
    discharge_per_mm_ = area_ * cubic_metres_in_a_mm_on_a_km2 / seconds(step_length());
    if (area_ == 0 && discharge_.used()) {
        refuse(fmt::format("{}.discharge is used, but '{}' has no area", name(), name()), "add area: KM2");
    }
}

}  // namespace sluice
