#include "elements/water/storage_function.h"

namespace sluice {

ElementType StorageFunction::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Runoff::declare();
    type.name = "storage_function";
    type.help = "Kimura's storage function, for floods: storage in mm is k times the flow in mm/h to the power p.";
    const auto amount = [](std::string_view name, std::string_view help, std::string_view unit) {
        return PropertySpec{
            .name = name, .kind = number, .help = help, .fallback = "0", .unit = unit, .min = 0, .max = 1e9};
    };
    type.add_properties({
        {.name = "k", .kind = number, .help = "The storage at a flow of 1 mm/h.", .required = true, .unit = "mm"},
        {.name = "p", .kind = number, .help = "The exponent.", .fallback = "0.6", .min = 0.1, .max = 1},
        {"lag", duration, "How long the rain takes to reach the store.", "0"},
        {.name = "first_ratio",
         .kind = number,
         .help = "The share of the rain that runs off before saturation.",
         .fallback = "1",
         .min = 0,
         .max = 1},
        amount("saturation", "After this much rain since the start, all of it runs off.", "mm"),
        amount("baseflow", "A steady flow that is added.", "mm/h"),
        amount("initial_flow", "The store's flow at the start.", "mm/h"),
    });
    return type;
}

void StorageFunction::configure(const Setup& setup) {
    Runoff::configure(setup);
    k_ = positive(setup["k"]);
    p_ = setup["p"].number(1);
    hours_ = seconds(step_length()) / 3600;
    first_ratio_ = setup["first_ratio"].number();
    saturation_ = setup["saturation"].number();
    if (setup["first_ratio"].given() && !setup["saturation"].given()) {
        saturation_ = std::numeric_limits<double>::infinity();
    }
    baseflow_ = setup["baseflow"].number();
    initial_flow_ = setup["initial_flow"].number();
    lag_.delay(seconds_in(setup["lag"]) / seconds(step_length()), setup["lag"]);
    keep("storage", storage_);
    keep("rain_so_far", rain_so_far_);
    keep("lagged", lag_.pending);
}

void StorageFunction::reset() {
    Runoff::reset();
    storage_ = k_ * std::pow(initial_flow_, p_);
    rain_so_far_ = 0;
    lag_.fill(0);
}

double StorageFunction::flow_at(double storage) const { return std::pow(std::max(storage, 0.0) / k_, 1 / p_); }

/// Runge-Kutta steps, each a small part of the store's time of response at its highest flow.
void StorageFunction::drain(double intensity) {
    const double response = k_ * p_ * std::pow(std::max(intensity, flow_at(storage_)), p_ - 1);
    const double needed = std::ceil(20 * hours_ / response);
    if (!(needed < 1e6)) {
        throw RunError("the store responds far faster than the step", "check the units of k, or take a shorter step");
    }
    const int parts = std::max(static_cast<int>(needed), 1);
    const double h = hours_ / parts;
    for (int part = 0; part < parts; ++part) {
        const double a = intensity - flow_at(storage_);
        const double b = intensity - flow_at(storage_ + h / 2 * a);
        const double c = intensity - flow_at(storage_ + h / 2 * b);
        const double d = intensity - flow_at(storage_ + h * c);
        storage_ += h / 6 * (a + 2 * (b + c) + d);
    }
}

WaterElement::Moved StorageFunction::move_water() {
    const double before_saturation = std::clamp(saturation_ - rain_so_far_, 0.0, rain());
    const double lost = (1 - first_ratio_) * before_saturation;
    rain_so_far_ += rain();
    const double effective = lag_.pass(rain() - lost);
    const double before = storage_;
    drain(effective / hours_);
    const double base = baseflow_ * hours_;
    return run_off(std::max(effective - (storage_ - before), 0.0) + base, lost - base);
}

}  // namespace sluice
