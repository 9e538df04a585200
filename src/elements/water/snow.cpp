#include "elements/water/snow.h"

#include <algorithm>

namespace sluice {

ElementType Snow::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Runoff::declare();
    type.name = "snow";
    type.help = "Holds back what falls as snow, and melts it by degree-days. Its `flow` is rain and melt together.";
    type.add_properties({
        {.name = "melt_factor",
         .kind = number,
         .help = "The melt for each degree.",
         .fallback = "3",
         .unit = "mm/d",
         .min = 0,
         .max = 1e6},
        {.name = "snow_below", .kind = number, .help = "Snow falls below this.", .fallback = "0", .unit = "degC"},
        {.name = "melt_above", .kind = number, .help = "It melts above this.", .fallback = "0", .unit = "degC"},
        {.name = "initial",
         .kind = number,
         .help = "The water in the pack at the start.",
         .fallback = "0",
         .unit = "mm",
         .min = 0,
         .max = 1e9},
    });
    type.ports.insert(type.ports.begin() + 1, {"temperature", Direction::input, Carries::records, "A mean, in degC."});
    type.ports.push_back({"pack", Direction::output, Carries::records, "The water in the pack, in mm."});
    return type;
}

void Snow::configure(const Setup& setup) {
    Runoff::configure(setup);
    temperature_.least = -273.15;
    melt_per_degree_ = setup["melt_factor"].number() * seconds(step_length()) / 86'400;
    snow_below_ = setup["snow_below"].number();
    melt_above_ = setup["melt_above"].number();
    initial_ = setup["initial"].number();
    keep("water", water_);
}

void Snow::reset() {
    Runoff::reset();
    water_ = initial_;
}

WaterElement::Moved Snow::move_water() {
    pack_.send(water_);
    const double snowfall = temperature_.value() < snow_below_ ? rain() : 0;
    const double melt =
        std::min(water_ + snowfall, melt_per_degree_ * std::max(temperature_.value() - melt_above_, 0.0));
    water_ = water_ + snowfall - melt;
    return run_off(rain() - snowfall + melt, 0);
}

}  // namespace sluice
