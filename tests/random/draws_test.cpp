#include <gtest/gtest.h>
#include <sluice/random.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

namespace sluice {
namespace {

using Curve = std::function<double(double)>;
using Sampler = std::function<double(Stream&)>;

double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }

double poisson_cdf(double k, double mean) {
    double sum = 0;
    for (int i = 0; i <= k; ++i) sum += std::exp(i * std::log(mean) - mean - std::lgamma(i + 1));
    return sum;
}

/// Checks the share of draws at or below each point, allowing 4.5 standard errors.
void expect_cdf(const Sampler& sample, const Curve& cdf, const std::vector<double>& points, int draws = 100'000) {
    Stream stream(1, 1, 1);
    std::vector<int> between(points.size() + 1);
    const double* const first = points.data();
    const size_t count = points.size();
    for (int i = 0; i < draws; ++i) {
        const double x = sample(stream);
        size_t place = 0;
        while (place < count && x > first[place]) ++place;
        ++between[place];
    }
    double seen = 0;
    for (size_t i = 0; i < count; ++i) {
        seen += between[i];
        const double p = cdf(points[i]);
        EXPECT_NEAR(seen, p * draws, 4.5 * std::sqrt(draws * p * (1 - p)) + 0.5) << "at " << points[i];
    }
}

TEST(Draws, ExponentialWithItsTail) {
    expect_cdf([](Stream& s) { return draw::exponential(s, 2) / 2; }, [](double x) { return 1 - std::exp(-x); },
               {0, 0.002, 0.01, 0.04, 0.1, 0.5, 1, 2, 4, 6, 8, 8.5, 9, 10, 12}, 2'000'000);
}

TEST(Draws, NormalWithItsTails) {
    expect_cdf([](Stream& s) { return (draw::normal(s, 5, 2) - 5) / 2; }, normal_cdf,
               {-4.3, -3.9, -3.5, -2, -1, -0.1, 0, 0.05, 0.2, 1, 2, 3, 3.8, 4, 4.3}, 2'000'000);
}

TEST(Draws, Uniform) {
    expect_cdf([](Stream& s) { return draw::uniform(s, -1, 3); }, [](double x) { return (x + 1) / 4; },
               {-1, 0, 2.9, 3});
}

TEST(Draws, Triangular) {
    expect_cdf([](Stream& s) { return draw::triangular(s, 1, 2, 5); },
               [](double x) { return x < 2 ? (x - 1) * (x - 1) / 4 : 1 - (5 - x) * (5 - x) / 12; },
               {1, 1.2, 2, 3, 4.8, 5});
    expect_cdf([](Stream& s) { return draw::triangular(s, 0, 1, 1); }, [](double x) { return x * x; }, {0, 0.5, 1});
}

TEST(Draws, LognormalTakesTheMomentsOfTheVariableItself) {
    const double variance = std::log(1 + 4.0 / 25);
    expect_cdf([](Stream& s) { return draw::lognormal(s, 5, 2); },
               [&](double x) { return normal_cdf((std::log(x / 5) + variance / 2) / std::sqrt(variance)); },
               {1.5, 3, 5, 8, 15});
}

TEST(Draws, Erlang) {
    for (const double k : {1, 3, 7, 40}) {
        expect_cdf([&](Stream& s) { return draw::erlang(s, k, 2); },
                   [&](double x) { return 1 - poisson_cdf(k - 1, x * k / 2); }, {0.5, 1.5, 2, 2.5, 4});
    }
}

TEST(Draws, Gamma) {
    expect_cdf([](Stream& s) { return draw::gamma(s, 0.5, 2); }, [](double x) { return std::erf(std::sqrt(x / 2)); },
               {1e-4, 0.1, 1, 4, 12});
    expect_cdf([](Stream& s) { return draw::gamma(s, 2, 3); }, [](double x) { return 1 - poisson_cdf(1, x / 3); },
               {0.2, 2, 6, 15, 30});
}

TEST(Draws, Weibull) {
    expect_cdf([](Stream& s) { return draw::weibull(s, 1.5, 4); },
               [](double x) { return 1 - std::exp(-std::pow(x / 4, 1.5)); }, {0.1, 1, 4, 8, 14});
}

TEST(Draws, Beta) {
    const std::vector<double> points = {0.001, 0.1, 0.5, 0.8, 0.99};
    expect_cdf([](Stream& s) { return draw::beta(s, 2, 3); }, [](double x) { return x * x * (6 - 8 * x + 3 * x * x); },
               points);
    expect_cdf([](Stream& s) { return draw::beta(s, 0.5, 0.5); },
               [](double x) { return 2 / std::numbers::pi * std::asin(std::sqrt(x)); }, points);
    expect_cdf([](Stream& s) { return draw::beta(s, 0.001, 1); }, [](double x) { return std::pow(x, 0.001); }, points);
}

TEST(Draws, Poisson) {
    for (const double mean : {0.3, 9.9, 10.0, 17.5, 1000.0}) {
        std::vector<double> points;
        for (const double z : {-3, -2, -1, 0, 1, 2, 3}) points.push_back(std::floor(mean + z * std::sqrt(mean)));
        expect_cdf([&](Stream& s) { return draw::poisson(s, mean); }, [&](double k) { return poisson_cdf(k, mean); },
                   points);
    }
    expect_cdf([](Stream& s) { return (draw::poisson(s, 1e14) - 1e14) / 1e7; }, normal_cdf, {-3, -1, 0, 1, 3});
}

TEST(Draws, BernoulliAndBelow) {
    expect_cdf([](Stream& s) { return draw::bernoulli(s, 0.2); }, [](double x) { return 0.8 + 0.2 * x; }, {0, 1});
    expect_cdf([](Stream& s) { return s.below(7); }, [](double k) { return (k + 1) / 7; }, {0, 1, 3, 5, 6});
}

TEST(Draws, WeightsOfZeroAreNeverDrawn) {
    const std::vector<double> weights = {0, 1, 0, 3, 0};
    const std::vector<double> sums = {0, 1, 1, 4, 4};
    const Curve cdf = [&](double index) { return sums[static_cast<size_t>(index)] / 4; };
    expect_cdf([&](Stream& s) { return draw::weighted(s, weights); }, cdf, {0, 1, 2, 3});
    Stream one;
    Stream other;
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(draw::weighted(one, weights), draw::cumulative(other, sums));
}

TEST(Draws, NoSpreadGivesTheValueItself) {
    Stream stream;
    EXPECT_EQ(draw::lognormal(stream, 5, 0), 5);
    EXPECT_EQ(draw::triangular(stream, 2, 2, 2), 2);
    EXPECT_EQ(draw::poisson(stream, 0), 0);
}

}  // namespace
}  // namespace sluice
