// Each day waits for the day before, so the arithmetic is arranged to keep the chains of dependent operations short.
#include "elements/water/gr4j.h"

namespace sluice {
namespace {

constexpr int64_t seconds_in_a_day = 86'400;

struct Fraction {
    double above;
    double below;
};

/// tanh(x) for x >= 0. Lambert's continued fraction is exact to rounding for the x of all but the smallest stores.
Fraction tanh_fraction(double x) {
    if (x > 0.5) [[unlikely]] {
        return {std::tanh(x), 1};
    }
    const double y = x * x;
    return {x * (135135 + y * (17325 + y * (378 + y))), 135135 + y * (62370 + y * (3150 + y * 28))};
}

/// 1 - (1 + z)^(-1/4), by its binomial series. A full store gives z = (4/9)^4, where that is good to 1 part in 10^12.
double percolating_share(double z) {
    const double z2 = z * z;
    const double z4 = z2 * z2;
    const double low = (1.0 / 4 - 5.0 / 32 * z) + z2 * (15.0 / 128 - 195.0 / 2048 * z);
    const double high = (663.0 / 8192 - 4641.0 / 65536 * z) + z2 * (16575.0 / 262144 - 480675.0 / 8388608 * z);
    return z * low + z * z4 * high;
}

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
    x1_ = positive(setup["x1"]);
    x2_ = setup["x2"].number();
    x3_ = positive(setup["x3"]);
    per_x1_ = 1 / x1_;
    per_x3_ = 1 / x3_;
    first_production_ = setup["production"].number();
    first_routing_ = setup["routing"].number();

    const double x4 = positive(setup["x4"]) / static_cast<double>(units_in_a_day);
    if (x4 < 0.5) {
        setup["x4"].warning(fmt::format("'x4' is {:.3g} days, and any under 0.5 act alike", x4),
                            "if it is meant in days, write it like 1.6 d");
    }
    slow_.shape(x4, [x4](double days) { return to_the_2_5(std::min(days / x4, 1.0)); }, setup["x4"]);
    const auto both_limbs = [x4](double days) {
        return days < x4 ? to_the_2_5(days / x4) / 2 : 1 - to_the_2_5(std::max(2 - days / x4, 0.0)) / 2;
    };
    quick_.shape(2 * x4, both_limbs, setup["x4"]);
    keep("production", production_);
    keep("routing", routing_);
    keep("routing_power", routing_power_);
    keep("slow", slow_.pending);
    keep("quick", quick_.pending);
}

void Gr4j::reset() {
    Runoff::reset();
    production_ = first_production_;
    routing_ = first_routing_;
    routing_power_ = routing_ * to_the_2_5(routing_);
    slow_.fill(0);
    quick_.fill(0);
}

WaterElement::Moved Gr4j::move_water() {
    // The wet day's (s + t) / (1 + s t) and the dry day's s (1 - t) / (1 + (1 - s) t) as one form, with no branch.
    const double net = rain() - pet_.value();
    const auto [above, below] = tanh_fraction(std::abs(net) * per_x1_);
    const double wet = net > 0 ? 1 : 0;
    const double wetting = wet * above;
    const double drying = above - wetting;
    const double filled =
        (production_ * (below - drying) + wetting) / (production_ * (wetting - drying) + (below + drying));
    const double gain = (filled - production_) * x1_;
    const double square = filled * filled;
    const double percolation = filled * percolating_share(square * (256.0 / 6561) * square);
    production_ = filled - percolation;
    const double effective = std::max(wet * (net - gain), 0.0) + percolation * x1_;
    const double evaporated = rain() - wet * net - (1 - wet) * gain;

    const double slow = slow_.pass(0.9 * effective);
    const double quick = quick_.pass(0.1 * effective);
    const double exchange = x2_ * routing_power_;
    const double fed = routing_ + slow * per_x3_;
    const double level = std::max(fed + x2_ * per_x3_ * routing_power_, 0.0);
    // What stays is level / w^(1/4). Roots of w give that and its power of 3.5 side by side.
    const double level2 = level * level;
    const double w = 1 + level2 * level2;
    const double root2 = std::sqrt(w);
    const double root4 = std::sqrt(root2);
    const double share = level / w;
    routing_ = std::min(share * root2 * root4, level);
    routing_power_ = share * level2 * std::sqrt(level * root4);
    const double direct = std::max(quick + exchange, 0.0);
    const double gained = (level - fed) * x3_ + (direct - quick);
    return run_off((level - routing_) * x3_ + direct, evaporated - gained);
}

double Gr4j::stored() const { return production_ * x1_ + routing_ * x3_ + slow_.stored() + quick_.stored(); }

}  // namespace sluice
