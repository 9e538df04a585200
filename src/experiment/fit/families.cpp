#include "experiment/fit/families.h"

#include <algorithm>
#include <array>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace sluice {
namespace {

using P = Family::Parameters;
using boost::math::policies::ignore_error;
/// Nonsense gives NaN, which rules the parameters out.
using Lenient = boost::math::policies::policy<
    boost::math::policies::domain_error<ignore_error>, boost::math::policies::pole_error<ignore_error>,
    boost::math::policies::overflow_error<ignore_error>, boost::math::policies::evaluation_error<ignore_error>,
    boost::math::policies::promote_double<false>>;

double log_gamma(double x) { return x > 0 ? boost::math::lgamma(x, Lenient()) : NAN; }
double gamma_cdf(double x, double shape, double scale) {
    return x <= 0 ? 0 : boost::math::gamma_p(shape, x / scale, Lenient());
}
double normal_cdf(double x, double mean, double sd) { return 0.5 * std::erfc((mean - x) / (sd * std::numbers::sqrt2)); }

template <class Term>
double average(const Observed& data, Term term) {
    double sum = 0;
    for (const auto& [value, count] : data.levels) sum += count * term(value);
    return sum / data.size;
}

/// The step of the grid on which the values lie, if they repeat often enough to show one.
double resolution_of(const Observed& data) {
    double step = INFINITY;
    for (size_t i = 1; i < data.levels.size(); ++i)
        step = std::min(step, data.levels[i].value - data.levels[i - 1].value);
    const auto on_grid = [&](const Observed::Level& level) {
        return std::abs(std::remainder((level.value - data.low) / step, 1.0)) < 0.01;
    };
    const bool repeats = static_cast<double>(data.levels.size()) < 0.95 * data.size;
    if (repeats && data.levels.size() > 1 && std::ranges::all_of(data.levels, on_grid)) return step;
    return data.whole ? 1 : 0;
}

double gamma_likelihood(const Observed& data, double shape, double scale) {
    return (shape - 1) * data.mean_log - data.mean / scale - shape * std::log(scale) - log_gamma(shape);
}

double normal_likelihood(double mean, double variance, double mu, double sigma) {
    return -std::log(sigma * std::sqrt(2 * std::numbers::pi)) -
           (variance + std::pow(mean - mu, 2)) / (2 * sigma * sigma);
}

/// The mean and deviation of the logarithm, from those of the variable.
std::pair<double, double> log_moments(const P& p) {
    const double variance = std::log1p(std::pow(p[1] / p[0], 2));
    return {std::log(p[0]) - variance / 2, p[1] > 0 ? std::sqrt(variance) : NAN};
}

bool is_positive(const Observed& data) { return std::isfinite(data.mean_log); }

constexpr Family exponential_family{"exponential",
                                    [](const Observed& data) { return data.low >= 0 ? P{data.mean} : P{}; },
                                    [](const Observed& data, const P& p) { return -std::log(p[0]) - data.mean / p[0]; },
                                    [](double x, const P& p) { return x <= 0 ? 0 : -std::expm1(-x / p[0]); }};

constexpr Family uniform_family{"uniform", [](const Observed& data) { return P{data.low, data.high}; },
                                [](const Observed& /*data*/, const P& p) { return -std::log(p[1] - p[0]); },
                                [](double x, const P& p) { return std::clamp((x - p[0]) / (p[1] - p[0]), 0.0, 1.0); }};

constexpr Family triangular_family{
    "triangular",
    [](const Observed& data) {
        const double margin = (data.high - data.low) / std::sqrt(data.size) + data.resolution / 2;
        const double mode = std::clamp(3 * data.mean - data.low - data.high, data.low, data.high);
        return P{data.low - margin, mode, data.high + margin};
    },
    [](const Observed& data, const P& p) -> double {
        if (p[0] > data.low || p[2] < data.high || p[1] < p[0] || p[1] > p[2]) return NAN;
        const auto height = [&](double x) {
            return std::log(x < p[1] ? (x - p[0]) / (p[1] - p[0]) : (p[2] - x) / (p[2] - p[1]));
        };
        return std::log(2 / (p[2] - p[0])) + average(data, height);
    },
    [](double x, const P& p) -> double {
        if (p[1] < p[0] || p[1] > p[2]) return NAN;
        if (x <= p[0] || x >= p[2]) return x <= p[0] ? 0 : 1;
        return x < p[1] ? std::pow(x - p[0], 2) / ((p[2] - p[0]) * (p[1] - p[0]))
                        : 1 - std::pow(p[2] - x, 2) / ((p[2] - p[0]) * (p[2] - p[1]));
    },
    false};

constexpr Family normal_family{
    "normal", [](const Observed& data) { return P{data.mean, std::sqrt(data.variance)}; },
    [](const Observed& data, const P& p) { return normal_likelihood(data.mean, data.variance, p[0], p[1]); },
    [](double x, const P& p) { return normal_cdf(x, p[0], p[1]); }};

constexpr Family lognormal_family{
    "lognormal",
    [](const Observed& data) {
        const double mean = std::exp(data.mean_log + data.variance_log / 2);
        return is_positive(data) ? P{mean, mean * std::sqrt(std::expm1(data.variance_log))} : P{};
    },
    [](const Observed& data, const P& p) {
        const auto [mu, sigma] = log_moments(p);
        return normal_likelihood(data.mean_log, data.variance_log, mu, sigma) - data.mean_log;
    },
    [](double x, const P& p) {
        const auto [mu, sigma] = log_moments(p);
        return x <= 0 ? 0 : normal_cdf(std::log(x), mu, sigma);
    }};

constexpr Family erlang_family{
    "erlang",
    [](const Observed& data) {
        // One stage is the exponential, and many are no simpler than a gamma.
        constexpr int most_stages = 20;
        const auto likelihood = [&](double k) { return gamma_likelihood(data, k, data.mean / k); };
        double k = 1;
        while (k <= most_stages && likelihood(k + 1) > likelihood(k)) ++k;
        return k > 1 && k <= most_stages ? P{k, data.mean} : P{};
    },
    [](const Observed& data, const P& p) { return gamma_likelihood(data, p[0], p[1] / p[0]); },
    [](double x, const P& p) { return gamma_cdf(x, p[0], p[1] / p[0]); },
    true,
    false,
    1};

constexpr Family gamma_family{
    "gamma",
    [](const Observed& data) {
        const double gap = std::log(data.mean) - data.mean_log;  // Minka's approximation follows.
        const double shape = (3 - gap + std::sqrt(std::pow(gap - 3, 2) + 24 * gap)) / (12 * gap);
        return is_positive(data) && shape > 0 && shape < 1e6 ? P{shape, data.mean / shape} : P{};
    },
    [](const Observed& data, const P& p) { return gamma_likelihood(data, p[0], p[1]); },
    [](double x, const P& p) { return gamma_cdf(x, p[0], p[1]); }, false};

constexpr Family weibull_family{
    "weibull",
    [](const Observed& data) {
        const double shape = std::numbers::pi / std::sqrt(6 * data.variance_log);
        return is_positive(data) ? P{shape, std::exp(data.mean_log + std::numbers::egamma / shape)} : P{};
    },
    [](const Observed& data, const P& p) {
        return std::log(p[0] / p[1]) + (p[0] - 1) * (data.mean_log - std::log(p[1])) -
               average(data, [&](double x) { return std::pow(data.above_zero(x) / p[1], p[0]); });
    },
    [](double x, const P& p) { return x <= 0 ? 0 : -std::expm1(-std::pow(x / p[1], p[0])); }, false};

constexpr Family beta_family{
    "beta",
    [](const Observed& data) {
        const double sum = data.mean * (1 - data.mean) / data.variance - 1;
        const bool inside = is_positive(data) && std::isfinite(data.mean_log_complement) && sum > 0 && sum < 1e6;
        return inside ? P{data.mean * sum, (1 - data.mean) * sum} : P{};
    },
    [](const Observed& data, const P& p) {
        return (p[0] - 1) * data.mean_log + (p[1] - 1) * data.mean_log_complement + log_gamma(p[0] + p[1]) -
               log_gamma(p[0]) - log_gamma(p[1]);
    },
    [](double x, const P& p) { return boost::math::ibeta(p[0], p[1], std::clamp(x, 0.0, 1.0), Lenient()); }, false};

constexpr Family poisson_family{
    "poisson",
    [](const Observed& data) { return data.whole && data.low >= 0 && data.high < 1e7 ? P{data.mean} : P{}; },
    [](const Observed& data, const P& p) {
        return data.mean * std::log(p[0]) - p[0] - average(data, [](double x) { return log_gamma(x + 1); });
    },
    [](double x, const P& p) { return x < 0 ? 0 : boost::math::gamma_q(std::floor(x) + 1, p[0], Lenient()); },
    true,
    true};

constexpr Family bernoulli_family{
    "bernoulli",
    [](const Observed& data) { return data.whole && data.low == 0 && data.high == 1 ? P{data.mean} : P{}; },
    [](const Observed& data, const P& p) { return data.mean * std::log(p[0]) + (1 - data.mean) * std::log1p(-p[0]); },
    [](double x, const P& p) { return x < 0   ? 0
                                      : x < 1 ? 1 - p[0]
                                              : 1; },
    true,
    true};

}  // namespace

Observed::Observed(std::span<const double> sorted)
    : size(static_cast<double>(sorted.size())), low(sorted.front()), high(sorted.back()) {
    for (const double value : sorted) {
        if (levels.empty() || levels.back().value != value) levels.push_back({value, 0});
        ++levels.back().count;
        whole = whole && value == std::floor(value);
    }
    resolution = resolution_of(*this);
    mean = average(*this, [](double x) { return x; });
    variance = average(*this, [&](double x) { return std::pow(x - mean, 2); });
    mean_log = average(*this, [&](double x) { return std::log(above_zero(x)); });
    variance_log = average(*this, [&](double x) { return std::pow(std::log(above_zero(x)) - mean_log, 2); });
    mean_log_complement = average(*this, [&](double x) { return std::log(above_zero(1 - x)); });
}

std::span<const Family> families() {
    static constexpr std::array all{exponential_family, uniform_family, triangular_family, normal_family,
                                    lognormal_family,   erlang_family,  gamma_family,      weibull_family,
                                    beta_family,        poisson_family, bernoulli_family};
    return all;
}

double chi_squared_tail(double value, double degrees_of_freedom) {
    if (std::isinf(value)) return 0;
    return boost::math::gamma_q(degrees_of_freedom / 2, std::max(value, 0.0) / 2, Lenient());
}

}  // namespace sluice
