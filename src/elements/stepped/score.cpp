#include "elements/stepped/score.h"

#include <cmath>

#include "elements/stepped/units.h"

namespace sluice {

ElementType Score::declare() {
    ElementType type = Stepped::declare();
    type.name = "score";
    type.help = "Measures how well a simulated series fits an observed one, at the observed stamps after the warm-up.";
    type.ports = {{"simulated", Direction::input, Carries::records, "Converted to the kind and unit of `observed`."},
                  {"observed", Direction::input, Carries::records, "Its missing values are left out."}};
    type.add_results({
        {"nse", "The Nash-Sutcliffe efficiency: 1 is a perfect fit, and 0 is no better than the observed mean."},
        {"kge", "The Kling-Gupta efficiency, in its form of 2009."},
        {"rmse", "The root of the mean squared error."},
        {"bias", "The simulated sum over the observed, less 1."},
        {"peak_error", "The simulated peak over the observed, less 1."},
        {"peak_delay", "How much later the simulated peak comes."},
        {"pairs", "How many values were compared."},
    });
    return type;
}

void Score::configure(const Setup& setup) {
    Stepped::configure(setup);
    simulated_.takes_gaps = observed_.takes_gaps = true;
    step_with(observed_);
    warmup_ = run().settings().warmup;
    keep("pairs", sums_.pairs);
    keep("first_simulated", sums_.first_simulated);
    keep("first_observed", sums_.first_observed);
    keep("simulated", sums_.simulated);
    keep("observed", sums_.observed);
    keep("simulated_squares", sums_.simulated_squares);
    keep("observed_squares", sums_.observed_squares);
    keep("products", sums_.products);
    keep("error_squares", sums_.error_squares);
    keep("simulated_peak", sums_.simulated_peak);
    keep("observed_peak", sums_.observed_peak);
    keep("simulated_peak_time", sums_.simulated_peak_time);
    keep("observed_peak_time", sums_.observed_peak_time);
}

void Score::adapt() {
    const RecordFormat& observed = observed_.provided();
    const RecordFormat& simulated = simulated_.provided();
    simulated_.format = {.kind = observed.kind, .unit = observed.unit};
    if (simulated.covers_interval() && !observed.covers_interval()) {
        simulated_.format.kind = is_rate(observed.unit) ? RecordKind::mean : simulated.kind;
    }
}

void Score::reset() {
    Stepped::reset();
    sums_ = {};
}

void Score::step() {
    const double simulated = simulated_.value();
    const double observed = observed_.value();
    if (time() < warmup_ || std::isnan(simulated) || std::isnan(observed)) {
        return;
    }
    if (on_pair) [[unlikely]] {
        on_pair(time(), simulated, observed);
    }
    Sums& s = sums_;
    const bool first = s.pairs == 0;
    if (first) {
        s.first_simulated = simulated;
        s.first_observed = observed;
    }
    if (first || simulated > s.simulated_peak) {
        s.simulated_peak = simulated;
        s.simulated_peak_time = to_units(time());
    }
    if (first || observed > s.observed_peak) {
        s.observed_peak = observed;
        s.observed_peak_time = to_units(time());
    }
    const double x = simulated - s.first_simulated;
    const double y = observed - s.first_observed;
    s.pairs += 1;
    s.simulated += x;
    s.observed += y;
    s.simulated_squares += x * x;
    s.observed_squares += y * y;
    s.products += x * y;
    s.error_squares += (simulated - observed) * (simulated - observed);
}

void Score::report_steps(Results& results) {
    const Sums& s = sums_;
    const auto quotient = [](double a, double b) { return b != 0 ? a / b : undefined; };
    const double simulated_spread = s.simulated_squares - quotient(s.simulated * s.simulated, s.pairs);
    const double observed_spread = s.observed_squares - quotient(s.observed * s.observed, s.pairs);
    const double correlation = quotient(s.products - quotient(s.simulated * s.observed, s.pairs),
                                        std::sqrt(simulated_spread * observed_spread));
    const double variability = std::sqrt(quotient(simulated_spread, observed_spread));
    const double bias =
        quotient(s.simulated + s.pairs * s.first_simulated, s.observed + s.pairs * s.first_observed) - 1;
    const auto square = [](double x) { return x * x; };
    results.add("nse", 1 - quotient(s.error_squares, observed_spread));
    results.add("kge", 1 - std::sqrt(square(correlation - 1) + square(variability - 1) + square(bias)));
    results.add("rmse", std::sqrt(quotient(s.error_squares, s.pairs)));
    results.add("bias", bias);
    results.add("peak_error", quotient(s.simulated_peak, s.observed_peak) - 1);
    results.add("peak_delay", s.pairs != 0 ? s.simulated_peak_time - s.observed_peak_time : undefined);
    results.add("pairs", s.pairs);
}

}  // namespace sluice
