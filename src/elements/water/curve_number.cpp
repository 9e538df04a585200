#include "elements/water/curve_number.h"

namespace sluice {
namespace {

/// The dimensionless hydrograph has all but died away after this many times to peak.
constexpr double hydrograph_length = 6;

/// The area under the dimensionless hydrograph (x e^(1 - x))^3.7 up to `x`, in some unit: an incomplete gamma function.
double area_under_hydrograph(double x) {
    constexpr double m = 3.7;  // It gives the standard peak rate factor, 484.
    const double y = m * std::min(x, hydrograph_length);
    double sum = 0;
    double term = 1 / (m + 1);
    for (int n = 2; term > sum * 1e-17; ++n) {
        sum += term;
        term *= y / (m + n);
    }
    return sum * std::pow(y, m + 1) * std::exp(-y);
}

}  // namespace

ElementType CurveNumber::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Runoff::declare();
    type.name = "curve_number";
    type.help = "Storm runoff by the SCS curve number, spread by the SCS unit hydrograph.";
    type.add_properties({
        {.name = "cn", .kind = number, .help = "The curve number.", .required = true, .min = 1, .max = 100},
        {.name = "lag", .kind = duration, .help = "From the middle of a burst to its peak flow.", .required = true},
        {.name = "abstraction",
         .kind = number,
         .help = "The initial abstraction, as a share of the retention.",
         .fallback = "0.2",
         .min = 0,
         .max = 1},
        {"dry_time", duration, "A storm ends after this long without rain.", "1 d"},
    });
    return type;
}

void CurveNumber::configure(const Setup& setup) {
    Runoff::configure(setup);
    retention_ = 25'400 / setup["cn"].number(100) - 254;
    abstraction_ = setup["abstraction"].number() * retention_;
    dry_steps_needed_ = static_cast<double>(setup["dry_time"].ticks()) / static_cast<double>(step_length());
    const double peak = 0.5 + seconds_in(setup["lag"]) / seconds(step_length());
    hydrograph_.shape(
        hydrograph_length * peak, [peak](double steps) { return area_under_hydrograph(steps / peak); }, setup["lag"]);
    keep("storm", storm_);
    keep("dry_steps", dry_steps_);
    keep("hydrograph", hydrograph_.pending);
}

void CurveNumber::reset() {
    Runoff::reset();
    storm_ = dry_steps_ = 0;
    hydrograph_.fill(0);
}

double CurveNumber::excess_of(double storm) const {
    const double over = storm - abstraction_;
    return over > 0 ? over * over / (over + retention_) : 0;
}

WaterElement::Moved CurveNumber::move_water() {
    const double excess = std::max(excess_of(storm_ + rain()) - excess_of(storm_), 0.0);
    dry_steps_ = rain() > 0 ? 0 : dry_steps_ + 1;
    storm_ = dry_steps_ > 0 && dry_steps_ >= dry_steps_needed_ ? 0 : storm_ + rain();
    return run_off(hydrograph_.pass(excess), rain() - excess);
}

}  // namespace sluice
