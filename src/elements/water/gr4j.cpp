#include "elements/water/gr4j.h"

namespace sluice {
namespace {

constexpr int64_t seconds_in_a_day = 86'400;

double to_the_2_5(double x) { return x * x * std::sqrt(x); }

}  // namespace

ElementType Gr4j::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Runoff::declare();
    type.name = "gr4j";
    type.help = "The daily rainfall-runoff model GR4J, with four parameters.";
    type.remove_properties({"step"});
    const auto fill = [](std::string_view name, std::string_view help, std::string_view fallback) {
        return PropertySpec{.name = name, .kind = number, .help = help, .fallback = fallback, .min = 0, .max = 1};
    };
    type.add_properties({
        {.name = "x1", .kind = number, .help = "The production store's capacity.", .required = true, .unit = "mm"},
        {.name = "x2",
         .kind = number,
         .help = "The exchange with groundwater; a loss if negative.",
         .required = true,
         .unit = "mm/d",
         .min = -1e6,
         .max = 1e6},
        {.name = "x3", .kind = number, .help = "The routing store's capacity.", .required = true, .unit = "mm"},
        {.name = "x4", .kind = duration, .help = "The time base of the unit hydrograph.", .required = true},
        fill("production", "The production store's fill at the start.", "0.3"),
        fill("routing", "The routing store's fill at the start.", "0.5"),
    });
    type.ports.insert(type.ports.begin() + 1,
                      {"pet", Direction::input, Carries::records, "Potential evapotranspiration: a total, in mm."});
    return type;
}

void Gr4j::configure(const Setup& setup) {
    Runoff::configure(setup);
    const int64_t units_in_a_day = seconds_in_a_day / run().settings().seconds_per_unit;
    set_step(units_in_a_day * ticks_per_unit);
    pet_.least = 0;
    stores_.x1 = positive(setup["x1"]);
    stores_.x2 = setup["x2"].number();
    stores_.x3 = positive(setup["x3"]);
    take_batches();
    first_production_ = setup["production"].number();
    first_routing_ = setup["routing"].number();

    const double x4 = positive(setup["x4"]) / static_cast<double>(units_in_a_day);
    if (x4 < 0.5) {
        setup["x4"].warning(fmt::format("'x4' is {:.3g} days, and any under 0.5 act alike", x4),
                            "if it is meant in days, write it like 1.6 d");
    }
    stores_.slow.shape(x4, [x4](double days) { return to_the_2_5(std::min(days / x4, 1.0)); }, setup["x4"]);
    const auto both_limbs = [x4](double days) {
        return days < x4 ? to_the_2_5(days / x4) / 2 : 1 - to_the_2_5(std::max(2 - days / x4, 0.0)) / 2;
    };
    stores_.quick.shape(2 * x4, both_limbs, setup["x4"]);
    keep("production", stores_.production);
    keep("routing", stores_.routing);
    keep("routing_power", stores_.routing_power);
    keep("slow", stores_.slow.pending);
    keep("quick", stores_.quick.pending);
}

void Gr4j::reset() {
    Runoff::reset();
    stores_.production = first_production_;
    stores_.routing = first_routing_;
    stores_.routing_power = stores_.routing * to_the_2_5(stores_.routing);
    stores_.slow.fill(0);
    stores_.quick.fill(0);
}

WaterElement::Moved Gr4j::move_water() {
    const double today = rain();
    double flow = 0;
    double lost = 0;
    stores_.run({&today, 1}, pet_.values().data(), &flow, &lost);
    return run_off(flow, lost);
}

void Gr4j::step_batch(size_t count) {
    std::array<double, longest_batch> flows;
    std::array<double, longest_batch> lost;
    open_balance();
    stores_.run({batch_of_rain(), count}, pet_.batch(), flows.data(), lost.data());
    run_off(std::span(flows).first(count), lost.data());
}

double Gr4j::stored() const { return stores_.stored(); }

}  // namespace sluice
