#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/fit.h>

#include <cmath>

#include "support/models.h"

namespace sluice::test {
namespace {

std::vector<double> draws_of(const std::string& expression, int count, uint64_t seed = 1) {
    return run_text(
               fmt::format(
                   "elements: {{done: {{type: sink}}}}\non_reset: |\n  for k in range({}) {{ record(\"x\", {}) }}\n",
                   count, expression),
               {.seed = seed, .replications = 1})
        .values("x");
}

TEST(Fit, RecoversEachFamilyFromItsOwnDraws) {
    const std::vector<std::pair<std::string, std::vector<double>>> families{
        {"exponential", {3}},  {"uniform", {2, 9}}, {"triangular", {2, 3, 9}}, {"normal", {-4, 2}},
        {"lognormal", {5, 4}}, {"erlang", {3, 12}}, {"gamma", {1.5, 2}},       {"weibull", {2.5, 7}},
        {"beta", {2, 0.8}},    {"poisson", {3.5}},  {"bernoulli", {0.3}}};
    for (const auto& [family, parameters] : families) {
        const DistributionFit fit =
            fit_distributions(draws_of(fmt::format("{}({})", family, fmt::join(parameters, ", ")), 3000));
        const FittedFamily& best = fit.families.at(0);
        ASSERT_EQ(best.family, family);
        EXPECT_TRUE(best.fits) << family;
        for (size_t i = 0; i < parameters.size(); ++i)
            EXPECT_NEAR(best.parameters[i], parameters[i], 0.08 * std::abs(parameters[i])) << family;
        EXPECT_EQ(draws_of(fit.expression, 1).size(), 1) << fit.expression;
    }
}

TEST(Fit, SolvesTheLikelihoodEquations) {
    const std::vector<double> values = draws_of("weibull(1.7, 3)", 300);
    const DistributionFit fit = fit_distributions(values);
    const auto& p = std::ranges::find(fit.families, "weibull", &FittedFamily::family)->parameters;
    double scale_score = 0;
    double shape_score = 0;
    for (const double x : values) {
        scale_score += std::pow(x / p[1], p[0]) - 1;
        shape_score += 1 / p[0] + std::log(x / p[1]) * (1 - std::pow(x / p[1], p[0]));
    }
    EXPECT_NEAR(scale_score, 0, 0.01);
    EXPECT_NEAR(shape_score, 0, 0.01);
}

TEST(Fit, SeldomRejectsTheTrueFamilyEvenAfterRounding) {
    int rejected = 0;
    for (uint64_t seed = 1; seed <= 30; ++seed) {
        const DistributionFit fit =
            fit_distributions(draws_of(seed % 2 == 0 ? "round(exponential(4))" : "exponential(4)", 300, seed));
        rejected += static_cast<int>(!std::ranges::find(fit.families, "exponential", &FittedFamily::family)->fits);
    }
    EXPECT_LE(rejected, 2);
}

TEST(Fit, SaysWhenNoneFitsAndOffersTheDataInstead) {
    const DistributionFit fit = fit_distributions(draws_of("normal(5, 1) if bernoulli(0.5) else normal(15, 1)", 500));
    EXPECT_FALSE(fit.families.at(0).fits);
    EXPECT_NEAR(fit_distributions(draws_of(fit.expression, 2000)).mean, fit.mean, 0.4);
    EXPECT_THROW(fit_distributions(std::vector<double>{1, 2, NAN}), ModelError);
}

TEST(Fit, AnArrivalProfileGivesBackTheRatesOfItsLog) {
    const std::string tail =
        "  done: {type: sink, on_enter: 'record(\"t\", now)'}\nconnect: [door -> done]\ntime_unit: h\nrun: {start: "
        "2024-01-03, until: 28 d, replications: 1}\n";
    const Ran original = run_text(
        "profiles: {r: {weekly: {'mon-fri 08:00-12:00': 20, 'sun 22:00-24:00': 8}}}\nelements:\n  door: {type: source, "
        "rate: r}\n" +
        tail);
    std::vector<Date> dates;
    for (const double hours : original.values("t"))
        dates.push_back({*make_date(2024, 1, 3) + std::llround(hours * 3.6e9)});
    const ArrivalFit fit = fit_arrivals(*Table::from_columns("log", {{"arrived", dates}}));
    ASSERT_EQ(fit.period, 168);
    for (size_t hour = 0; hour < 168; ++hour) {
        const double rate = hour >= 166 ? 8 : hour < 120 && hour % 24 >= 8 && hour % 24 < 12 ? 20 : 0;
        EXPECT_NEAR(fit.rates[hour], rate, 3.5 * std::sqrt(rate / 4)) << hour;
    }
    EXPECT_NEAR(fit.dispersion, 1, 0.5);
    EXPECT_NEAR(run_text(fit.yaml + tail)["done.entered"], original["done.entered"], 150);
}

TEST(Fit, ArrivalsAtPlainTimesRepeatIfAsked) {
    const auto table = Table::parse("id,time\n1,0.5\n2,1.5\n3,1.6\n4,2.5\n5,3.2\n6,3.4\n7,4\n", "log.csv");
    EXPECT_THAT(fit_arrivals(*table, "", {}, {1, 2}).rates, testing::ElementsAre(1, 2.5));
    EXPECT_THAT(fit_arrivals(*table, "time", {}, {2, 0}).rates, testing::ElementsAre(1.5, 2));
}

TEST(Fit, ArrivalsOverAnEndlessSpanAreRefused) {
    EXPECT_THAT([] { fit_arrivals(*Table::parse("time\n-1e308\n1\n1e308\n", "log.csv")); },
                testing::ThrowsMessage<ModelError>(testing::HasSubstr("no usable range")));
}

}  // namespace
}  // namespace sluice::test
