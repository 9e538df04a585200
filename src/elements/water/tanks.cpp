#include "elements/water/tanks.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sluice {

ElementType Tanks::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Runoff::declare();
    type.name = "tanks";
    type.help = "Sugawara's tank model: a stack of tanks with outlets in their sides and floors.";
    const auto amount = [](std::string_view name, std::string_view help, std::string_view unit) {
        return PropertySpec{
            .name = name, .kind = number, .help = help, .fallback = "0", .unit = unit, .min = 0, .max = 1e9};
    };
    const std::vector<PropertySpec> outlet{amount("height", "Its height above the floor.", "mm"),
                                           amount("rate", "The share of the water above it that leaves.", "1/d")};
    const std::vector<PropertySpec> tank{
        {.name = "outlets", .kind = list, .help = "Those in its side, which feed the river.", .fields = outlet},
        amount("drain", "The share of its water that goes to the tank below; from the last, it is lost.", "1/d"),
        amount("initial", "Its depth at the start.", "mm"),
    };
    type.add_properties(
        {{.name = "tanks", .kind = list, .help = "From the top down.", .fields = tank, .required = true}});
    type.ports.insert(type.ports.begin() + 1,
                      {"pet", Direction::input, Carries::records, "Optional evaporation: a total, in mm."});
    return type;
}

void Tanks::configure(const Setup& setup) {
    Runoff::configure(setup);
    pet_.optional = true;
    pet_.least = 0;
    const double days = seconds(step_length()) / 86'400;
    for (const Setup& entry : setup["tanks"].items()) {
        Tank& tank = tanks_.emplace_back(Tank{{}, entry["drain"].number() * days});
        double leaving = tank.drain;
        for (const Setup& outlet : entry["outlets"].items()) {
            leaving +=
                tank.outlets.emplace_back(SideOutlet{outlet["height"].number(), outlet["rate"].number() * days}).share;
        }
        if (leaving > 1 + 1e-12) {
            entry.error(fmt::format("in one step this tank would lose {:.3g} times what it holds", leaving),
                        fmt::format("take a step of at most {:.3g} h, or lower its rates", 24 * days / leaving));
        }
        first_depths_.push_back(entry["initial"].number());
    }
    if (tanks_.empty()) {
        setup["tanks"].error("there are no tanks", "list them like [{outlets: [{rate: 0.1}], drain: 0.05}]");
    }
    keep("depths", depths_);
}

void Tanks::reset() {
    Runoff::reset();
    depths_ = first_depths_;
}

WaterElement::Moved Tanks::move_water() {
    double falling = rain();
    double demand = pet_.value();
    double flow = 0;
    for (size_t index = 0; index < tanks_.size(); ++index) {
        const double evaporated = std::min(demand, depths_[index] + falling);
        const double level = depths_[index] + falling - evaporated;
        demand -= evaporated;
        double spilled = 0;
        for (const SideOutlet& outlet : tanks_[index].outlets) {
            spilled += outlet.share * std::max(level - outlet.height, 0.0);
        }
        falling = tanks_[index].drain * level;
        depths_[index] = std::max(level - spilled - falling, 0.0);
        flow += spilled;
    }
    return run_off(flow, pet_.value() - demand + falling);
}

double Tanks::stored() const { return std::accumulate(depths_.begin(), depths_.end(), 0.0); }

}  // namespace sluice
