// Each day waits for the day before, so speed comes from short chains of dependent operations, and from branches that
// do not depend on the weather. Every series here is good to about 1 part in 10^12.
#include "elements/water/gr4j_stores.h"

#include <sluice/stepped.h>

#include <array>

namespace sluice {
namespace {

using Days = std::array<double, Stepped::longest_batch>;

/// max(x, 0), with no branch.
double positive_part(double x) { return (x + std::abs(x)) / 2; }

/// 1 - (1 + z)^(-1/4), by its binomial series. A full store gives z = (4/9)^4.
double percolating_share(double z) {
    const double z2 = z * z;
    const double z4 = z2 * z2;
    const double low = (1.0 / 4 - 5.0 / 32 * z) + z2 * (15.0 / 128 - 195.0 / 2048 * z);
    const double high = (663.0 / 8192 - 4641.0 / 65536 * z) + z2 * (16575.0 / 262144 - 480675.0 / 8388608 * z);
    return z * low + z * z4 * high;
}

/// Taylor series of a power of 1 + z, about evenly spaced points.
class PowerSeries {
public:
    static constexpr double limit = 4;

    explicit PowerSeries(double exponent) : exponent_(exponent) {
        for (size_t point = 0; point < terms_.size(); ++point) {
            const double base = 1 + static_cast<double>(point) / points_in_one;
            double term = std::pow(base, exponent);
            double order = 0;
            for (double& each : terms_[point]) {
                each = term;
                term *= (exponent - order) / (order + 1) / base;
                order += 1;
            }
        }
    }

    double operator()(double z) const {
        if (!(z < limit)) [[unlikely]] {
            return std::pow(1 + z, exponent_);
        }
        // Adding a large number leaves the nearest point in the low bits of the sum.
        constexpr double shift = 0x1p52 / points_in_one;
        const double shifted = z + shift;
        const auto& c = terms_[std::bit_cast<uint64_t>(shifted) & UINT8_MAX];
        const double d = z - (shifted - shift);
        const double d2 = d * d;
        return (c[0] + c[1] * d) + d2 * (c[2] + c[3] * d) + d2 * d2 * ((c[4] + c[5] * d) + d2 * c[6]);
    }

private:
    static constexpr double points_in_one = 32;

    double exponent_;
    std::array<std::array<double, 7>, static_cast<size_t>(limit* points_in_one) + 1> terms_{};
};

/// tanh(|rain - pet| / x1) is (wetting + drying) / divisor, and one of the first two is 0.
struct Weather {
    Days wetting;
    Days drying;
    Days divisor;

    Weather(std::span<const double> rain, const double* pet, double x1) {
        const double per_x1 = 1 / x1;
        for (size_t day = 0; day < rain.size(); ++day) {
            // Lambert's continued fraction serves for all but the smallest stores.
            const double x = (rain[day] - pet[day]) * per_x1;
            const double y = x * x;
            double dividend = x * (135135 + y * (17325 + y * (378 + y)));
            divisor[day] = 135135 + y * (62370 + y * (3150 + y * 28));
            if (y > 0.5) [[unlikely]] {
                dividend = std::tanh(x);
                divisor[day] = 1;
            }
            wetting[day] = positive_part(dividend);
            drying[day] = wetting[day] - dividend;
        }
    }
};

}  // namespace

void Gr4jStores::run(std::span<const double> rain, const double* pet, double* flow, double* lost) {
    static const PowerSeries share_kept(-1.0 / 4);
    static const PowerSeries its_power(-3.5 / 4);
    const Weather weather(rain, pet, x1);
    const double per_x3 = 1 / x3;
    Days effective;
    // Locals can stay in registers.
    double s = production;
    double r = routing;
    double r_power = routing_power;

    const auto produce = [&](size_t day) {
        // The wet day's (s + t) / (1 + s t) and the dry day's s (1 - t) / (1 + (1 - s) t), as one form.
        const double wetting = weather.wetting[day];
        const double drying = weather.drying[day];
        const double divisor = weather.divisor[day];
        const double filled = (s * (divisor - drying) + wetting) / (s * (wetting - drying) + (divisor + drying));
        const double square = filled * filled;
        const double percolation = filled * percolating_share(square * (256.0 / 6561) * square);
        // On a dry day the store loses less than the net evaporation, so nothing is left over.
        const double net = rain[day] - pet[day];
        const double gain = (filled - s) * x1;
        effective[day] = positive_part(net - gain) + percolation * x1;
        lost[day] = rain[day] - gain - positive_part(net - gain);
        s = filled - percolation;
    };
    const auto route = [&](size_t day) {
        const double fed = r + slow.pass(0.9 * effective[day]) * per_x3;
        const double spread = quick.pass(0.1 * effective[day]);
        const double direct = positive_part(spread + x2 * r_power);
        const double level = std::max(fed + x2 * per_x3 * r_power, 0.0);
        const double square = level * level;
        r = level * share_kept(square * square);
        r_power = level * square * std::sqrt(level) * its_power(square * square);
        flow[day] = (level - r) * x3 + direct;
        lost[day] -= (level - fed) * x3 + (direct - spread);
    };
    // Routing two days behind lets the processor work on both stores at once.
    constexpr size_t behind = 2;
    for (size_t day = 0; day < rain.size() + behind; ++day) {
        if (day >= behind) {
            route(day - behind);
        }
        if (day < rain.size()) {
            produce(day);
        }
    }
    production = s;
    routing = r;
    routing_power = r_power;
}

}  // namespace sluice
