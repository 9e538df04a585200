#include "elements/water/muskingum.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "elements/water/channel.h"

namespace sluice {
namespace {

/// Rounding must not refuse a step that lies right on a bound.
constexpr double slack = 1e-9;

/// A number of few digits from `low` to `high`, or else the middle.
double round_number_in(double low, double high) {
    for (int tries = 0; tries < 4; ++tries) {
        const double digit = std::pow(10.0, std::floor(std::log10(high)) - tries);
        const double candidate = std::max(std::round((low + high) / 2 / digit), 1.0) * digit;
        if (candidate >= low && candidate <= high) {
            return candidate;
        }
    }
    return (low + high) / 2;
}

}  // namespace

ElementType MuskingumChain::declare() {
    ElementType type = Routing::declare();
    type.add_properties(
        {{"initial_outflow", PropertySpec::Kind::number, "The outflow at the start. By default, the first inflow."}});
    return type;
}

void MuskingumChain::configure(const Setup& setup) {
    Routing::configure(setup);
    if (setup["initial_outflow"].given()) {
        initial_outflow_ = setup["initial_outflow"].number();
    }
    keep("outflows", outflows_);
}

void MuskingumChain::divide(size_t subreaches, double k, double x) {
    k_ = k;
    x_ = x;
    const double divisor = k * (1 - x) + 0.5;
    of_change_ = -k * x / divisor;
    of_mean_ = 1 / divisor;
    of_last_ = (k * (1 - x) - 0.5) / divisor;
    outflows_.resize(subreaches);
}

void MuskingumChain::reset() {
    Routing::reset();
    std::ranges::fill(outflows_, 0);
}

double MuskingumChain::begin(double first) {
    std::ranges::fill(outflows_, initial_outflow_.value_or(first));
    return outflows_.back();
}

Routing::Flow MuskingumChain::route(Flow in) {
    for (double& out : outflows_) {
        const double after = of_change_ * (in.after - in.before) + of_mean_ * in.mean + of_last_ * out;
        in = {out, (out + after) / 2, after};
        out = after;
    }
    return in;
}

double MuskingumChain::stored() const {
    double weighted = 0;
    double in = last_inflow();
    for (const double out : outflows_) {
        weighted += x_ * std::exchange(in, out) + (1 - x_) * out;
    }
    return k_ * weighted * step_volume;
}

ElementType Muskingum::declare() {
    using enum PropertySpec::Kind;
    ElementType type = MuskingumChain::declare();
    type.name = "muskingum";
    type.help = "A reach that delays and flattens a flood, by the Muskingum method. It keeps its inflow's unit.";
    type.add_properties({
        {.name = "k", .kind = duration, .help = "The travel time through the whole reach.", .required = true},
        {.name = "x",
         .kind = number,
         .help = "The weight of the inflow in storage: 0 flattens most, and 0.5 not at all.",
         .required = true,
         .min = 0,
         .max = 0.5},
        {"subreaches", number, "The equal parts that it is routed in.", "1"},
    });
    return type;
}

void Muskingum::configure(const Setup& setup) {
    const size_t errors = setup.diagnostics().error_count();
    MuskingumChain::configure(setup);
    const double step = to_units(step_length());
    const double whole = positive(setup["k"]);
    const double x = setup["x"].number();
    const size_t subreaches = count_in(setup["subreaches"], most_subreaches);
    const double k = whole / static_cast<double>(subreaches);
    divide(subreaches, k / step, x);

    const double shortest = 2 * k * x;
    const double longest = 2 * k * (1 - x);
    const bool complete = setup["k"].given() && setup["x"].given() && setup["step"].given();
    if (!complete || setup.diagnostics().error_count() != errors ||
        (step >= shortest * (1 - slack) && step <= longest * (1 + slack))) {
        return;
    }
    std::string cure = fmt::format("use step: {}", plain_decimal(round_number_in(shortest, longest)));
    const double fewest = std::max(std::ceil(2 * whole * x / step - slack), 1.0);
    if (fewest <= 2 * whole * (1 - x) / step + slack && fewest <= most_subreaches) {
        cure += fmt::format(", or subreaches: {}", fewest);
    } else {
        cure += "; no number of subreaches suits this step";
    }
    setup["step"].error(
        fmt::format("the outflow of '{}' could turn negative: its step is {}, and must be from {:.6g} to {:.6g}",
                    name(), plain_decimal(step), shortest, longest),
        cure);
}

ElementType MuskingumCunge::declare() {
    ElementType type = MuskingumChain::declare();
    type.name = "muskingum_cunge";
    type.help = "Muskingum routing in m3/s, with parameters that follow from the channel and a reference flow.";
    type.add_properties(Channel::properties());
    type.add_properties({{.name = "reference_flow",
                          .kind = PropertySpec::Kind::number,
                          .help = "The flow that sets the wave's speed, such as midway between base and peak.",
                          .required = true,
                          .unit = "m3/s"}});
    return type;
}

void MuskingumCunge::configure(const Setup& setup) {
    const size_t errors = setup.diagnostics().error_count();
    MuskingumChain::configure(setup);
    inflow.format.unit = "m3/s";
    const Channel channel = Channel::read(setup);
    const double flow = quantity(setup["reference_flow"], "m3/s");
    const double celerity = channel.celerity_at(channel.area_at(flow));
    const double travel = celerity * seconds(step_length());
    const double spread = flow / (channel.width * channel.slope * celerity);
    // No weight is negative while a subreach is from |travel - spread| to travel + spread long.
    const double fewest = std::ceil(channel.length / (travel + spread));
    const double most = std::floor(channel.length / std::abs(travel - spread));
    if (setup.diagnostics().error_count() != errors) {
        return;
    }
    if (!std::isnormal(travel) || !std::isnormal(spread)) {
        setup.error(fmt::format("the wave in '{}' has no speed that can be worked out", name()),
                    "check its width, slope, manning and reference_flow");
        return;
    }
    if (!(fewest <= most && fewest <= most_subreaches)) {
        const double part = channel.length / std::ceil(channel.length / (2 * spread));
        const double per_metre = to_units(step_length()) / travel;
        setup.error(fmt::format("no division of '{}' into subreaches keeps its outflow from turning negative", name()),
                    fmt::format("use step: {}", plain_decimal(round_number_in(std::abs(part - spread) * per_metre,
                                                                              (part + spread) * per_metre))));
        return;
    }
    const double count =
        std::clamp(std::round(channel.length / travel), fewest, std::min<double>(most, most_subreaches));
    const double length = channel.length / count;
    divide(static_cast<size_t>(count), length / travel, (1 - spread / length) / 2);
}

}  // namespace sluice
