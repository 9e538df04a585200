#include "elements/water/junctions.h"

#include <algorithm>

#include "elements/stepped/units.h"

namespace sluice {

ElementType Junction::declare() {
    using enum PropertySpec::Kind;
    ElementType type = WaterElement::declare();
    type.add_properties({
        {.name = "step", .kind = duration, .help = "The time between steps.", .required = true},
        {"unit", text, "The unit of flow that it works in. By default, that of the first inflow that has one."},
    });
    return type;
}

void Junction::configure(const Setup& setup) {
    WaterElement::configure(setup);
    keep("last_flows", last_flows_);
}

void Junction::reset() {
    WaterElement::reset();
    last_flows_.assign(3, 0);
}

void Junction::unify(std::span<Input* const> inflows, std::string unit) {
    const int64_t seconds_per_unit = run().settings().seconds_per_unit;
    for (const Input* input : inflows) {
        if (const RecordFormat& given = input->provided(); unit.empty() && !given.unit.empty()) {
            unit = given.kind == RecordKind::total ? per_time(given.unit, seconds_per_unit) : given.unit;
        }
    }
    const auto covers_interval = [](const Input* input) { return input->provided().covers_interval(); };
    const bool means = std::ranges::all_of(inflows, covers_interval);
    flow_format = {.kind = means ? RecordKind::mean : RecordKind::instant, .unit = std::move(unit)};
    for (Input* input : inflows) {
        input->format = flow_format;
        if (!means && covers_interval(input)) {
            input->format.kind = RecordKind::mean;
            input->ahead = -step_length();
        }
    }
    if (!means) {
        look_back();
    }
    step_volume_ = seconds(step_length()) / seconds_in_rate(flow_format.unit, seconds_per_unit);
}

WaterElement::Moved Junction::volumes(double in, double out, double aside) {
    const auto volume = [&](size_t which, double flow) {
        const double last = std::exchange(last_flows_[which], flow);
        return (flow_format.covers_interval() ? flow : (last + flow) / 2) * step_volume_;
    };
    return {volume(0, in), volume(1, out), volume(2, aside), out};
}

ElementType Confluence::declare() {
    ElementType type = Junction::declare();
    type.name = "confluence";
    type.help = "Adds up any number of flows.";
    type.ports = {{"inflow", Direction::input, Carries::records, "Each link to it is an input of its own."},
                  {"outflow", Direction::output, Carries::records, "Means if no inflow is of instants."}};
    return type;
}

void Confluence::configure(const Setup& setup) {
    Junction::configure(setup);
    unit_ = setup["unit"].text();
}

Input& Confluence::input_for(uint32_t /*index*/) {
    return *inflows_.emplace_back(inflows_.empty() ? &first_ : run().arena().make<Input>(*this));
}

void Confluence::adapt() {
    unify(inflows_, unit_);
    outflow_.format = flow_format;
}

WaterElement::Moved Confluence::move_water() {
    double sum = 0;
    for (const Input* input : inflows_) {
        sum += input->value();
    }
    outflow_.send(sum);
    return volumes(sum, sum, 0);
}

ElementType Diversion::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Junction::declare();
    type.name = "diversion";
    type.help = "Takes a part of a flow aside. Its balance counts that part as a loss.";
    type.add_properties({
        {.name = "threshold",
         .kind = number,
         .help = "The flow that always stays in the river.",
         .fallback = "0",
         .min = 0},
        {.name = "share",
         .kind = number,
         .help = "The share of the rest that it takes.",
         .fallback = "1",
         .min = 0,
         .max = 1},
        {.name = "capacity", .kind = number, .help = "The most that it takes.", .fallback = "inf", .min = 0},
    });
    type.ports = {{"inflow", Direction::input, Carries::records, "Instants, means or totals."},
                  {"demand", Direction::input, Carries::records, "Optional: it takes no more than this."},
                  {"outflow", Direction::output, Carries::records, "What stays in the river."},
                  {"diverted", Direction::output, Carries::records, "What it takes."}};
    return type;
}

void Diversion::configure(const Setup& setup) {
    Junction::configure(setup);
    demand_.optional = true;
    demand_.least = 0;
    unit_ = setup["unit"].text();
    threshold_ = setup["threshold"].number();
    share_ = setup["share"].number();
    capacity_ = setup["capacity"].number();
}

void Diversion::adapt() {
    unify(std::array{&inflow_}, unit_);
    outflow_.format = diverted_.format = demand_.format = flow_format;
    if (demand_.connected() && demand_.provided().covers_interval() && !flow_format.covers_interval()) {
        demand_.format.kind = RecordKind::mean;
        demand_.ahead = -step_length();
    }
}

WaterElement::Moved Diversion::move_water() {
    const double in = inflow_.value();
    const double most = demand_.connected() ? std::min(capacity_, demand_.value()) : capacity_;
    const double taken = std::min(share_ * std::max(in - threshold_, 0.0), most);
    outflow_.send(in - taken);
    diverted_.send(taken);
    return volumes(in, in - taken, taken);
}

}  // namespace sluice
