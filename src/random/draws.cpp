#include <sluice/random.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sluice::draw {
namespace {

/// Marsaglia and Tsang's method, for a shape of at least 1.
double standard_gamma(Stream& stream, double shape) {
    const double d = shape - 1.0 / 3;
    const double c = 1 / std::sqrt(9 * d);
    while (true) {
        const double x = stream.normal();
        const double root = 1 + c * x;
        if (root <= 0) continue;
        const double v = root * root * root;
        const double u = stream.uniform();
        if (u < 1 - 0.0331 * (x * x) * (x * x) || std::log(u) < x * x / 2 + d * (1 - v + std::log(v))) return d * v;
    }
}

/// The logarithm of a gamma draw of any shape; the draw itself underflows when the shape is small.
double log_of_gamma(Stream& stream, double shape) {
    const double raised = standard_gamma(stream, shape + 1);
    return std::log(raised) - stream.exponential() / shape;
}

double poisson_by_search(Stream& stream, double mean) {
    double rest = stream.uniform();
    double chance = std::exp(-mean);
    double k = 0;
    while (rest >= chance && chance > 0) {
        rest -= chance;
        k += 1;
        chance *= mean / k;
    }
    return k;
}

double log_poisson_chance(double k, double mean) {
    if (k < 16) return k * std::log(mean) - mean - std::log(std::tgamma(k + 1));
    // Stirling's series, arranged so that the large terms cancel exactly however large the mean is.
    const double series = (1.0 / 12 - (1.0 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
    return (k - mean) - k * std::log1p((k - mean) / mean) - std::log(2 * std::numbers::pi * k) / 2 - series;
}

/// Hörmann's transformed rejection (PTRS), for a mean of at least 10. Its time does not grow with the mean.
double poisson_by_rejection(Stream& stream, double mean) {
    const double b = 0.931 + 2.53 * std::sqrt(mean);
    const double a = -0.059 + 0.02483 * b;
    const double hat = 1.1239 + 1.1328 / (b - 3.4);
    const double squeeze = 0.9277 - 3.6224 / (b - 2);
    while (true) {
        const double u = stream.uniform() - 0.5;
        const double v = stream.uniform();
        const double margin = 0.5 - std::abs(u);
        const double k = std::floor((2 * a / margin + b) * u + mean + 0.43);
        if (margin >= 0.07 && v <= squeeze) return k;
        if (k < 0 || (margin < 0.013 && v > margin)) continue;
        if (std::log(v * hat / (a / (margin * margin) + b)) <= log_poisson_chance(k, mean)) return k;
    }
}

}  // namespace

Lognormal::Lognormal(double mean, double sd) {
    const double ratio = sd == 0 ? 0 : (sd / mean) * (sd / mean);
    median = mean / std::sqrt(1 + ratio);
    sigma = std::sqrt(std::log1p(ratio));
}

double Lognormal::operator()(Stream& stream) const { return median * std::exp(sigma * stream.normal()); }

double triangular(Stream& stream, double low, double mode, double high) {
    const double along = stream.uniform() * (high - low);
    if (along < mode - low) return low + std::sqrt(along * (mode - low));
    return std::max(low, high - std::sqrt((high - low - along) * (high - mode)));
}

double erlang(Stream& stream, double k, double mean) {
    if (k > 6) return gamma(stream, k, mean / k);  // from here on quicker than adding
    double sum = 0;
    for (int i = 0; i < k; ++i) sum += stream.exponential();
    return sum * (mean / k);
}

double gamma(Stream& stream, double shape, double scale) {
    return scale * (shape < 1 ? std::exp(log_of_gamma(stream, shape)) : standard_gamma(stream, shape));
}

double weibull(Stream& stream, double shape, double scale) { return scale * std::pow(stream.exponential(), 1 / shape); }

double beta(Stream& stream, double a, double b) {
    if (a < 1 || b < 1) {
        const double log_first = log_of_gamma(stream, a);
        return 1 / (1 + std::exp(log_of_gamma(stream, b) - log_first));
    }
    const double first = standard_gamma(stream, a);
    return first / (first + standard_gamma(stream, b));
}

double poisson(Stream& stream, double mean) {
    return mean < 10 ? poisson_by_search(stream, mean) : poisson_by_rejection(stream, mean);
}

size_t weighted(Stream& stream, std::span<const double> weights) {
    const double target = stream.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
    // Counting the sums passed, with no early exit, leaves no branch to mispredict.
    size_t index = 0;
    double sum = 0;
    for (const double weight : weights.first(weights.size() - 1)) {
        sum += weight;
        index += static_cast<size_t>(sum <= target);
    }
    return index;
}

size_t cumulative(Stream& stream, std::span<const double> sums) {
    const double target = stream.uniform() * sums.back();
    return std::upper_bound(sums.begin(), sums.end() - 1, target) - sums.begin();
}

}  // namespace sluice::draw
