#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/random.h>

#include <cmath>

#include "experiment/precision.h"
#include "experiment/warmup.h"
#include "support/models.h"

namespace sluice::test {
namespace {

/// Each replication's `total` is the sum of four draws, and so has a mean of 8.
const std::string four_draws = R"(
variables: {sum: 0}
on_reset: sum = exponential(2) + exponential(2) + exponential(2) + exponential(2)
elements: {done: {type: sink}}
outputs: {total: sum}
)";

std::string half_loaded_queue(const std::string& run) {
    return "run: " + run + R"(
elements:
  door: {type: source, rate: 0.5}
  line: {type: queue}
  desk: {type: server, time: exponential(1)}
  done: {type: sink}
connect: [door -> line -> desk -> done]
)";
}

TEST(Precision, IntervalsAreAsNarrowAsAskedAndCoverTheTruth) {
    const auto model = load_text(four_draws);
    int covered = 0;
    for (uint64_t seed = 1; seed <= 400; ++seed) {
        const Estimate total =
            *replicate(*model, {.seed = seed, .threads = 1, .precision = {{"total", 0.1, true}}}).find("total");
        ASSERT_LE(total.half_width, 0.1 * total.mean);
        covered += static_cast<int>(std::abs(total.mean - 8) <= total.half_width);
    }
    EXPECT_NEAR(covered, 380, 13);  // Three deviations of the count.
}

TEST(Precision, GivesWhatThatManyReplicationsGiveOnAnyThreads) {
    const auto model = load_text(four_draws);
    const Outcome precise = replicate(*model, {.threads = 3, .precision = {parse_precision("3%")}});
    // The coefficient of variation is a half, so about (1.96 * 0.5 / 0.03)^2 are needed.
    EXPECT_NEAR(precise.replications, 1067, 300);
    const Outcome plain = replicate(*model, {.replications = precise.replications, .threads = 1});
    EXPECT_EQ(precise.find("total")->mean, plain.find("total")->mean);
    EXPECT_EQ(replicate(*model, {.threads = 1, .precision = {parse_precision("total=3 %")}}).replications,
              precise.replications);
}

TEST(Precision, SaysWhenTheLimitCameFirstOrTheResultIsUnknown) {
    const auto model = load_text(four_draws);
    const Outcome outcome = replicate(*model, {.precision = {parse_precision("total=0.001")}, .replication_limit = 50});
    EXPECT_EQ(outcome.replications, 50);
    EXPECT_THAT(outcome.warnings, testing::ElementsAre(testing::HasSubstr("total")));
    EXPECT_THROW(replicate(*model, {.precision = {parse_precision("totl=1%")}}), ModelError);
    EXPECT_THROW(parse_precision("0%"), ModelError);
}

TEST(BatchMeans, CoverTheTruthAndLeaveTheMeansAlone) {
    const auto model = load_text(half_loaded_queue("{until: 3000, warmup: 50}"));
    int covered = 0;
    for (uint64_t seed = 1; seed <= 60; ++seed) {
        const Outcome outcome = replicate(*model, {.seed = seed, .batches = 10});
        for (const auto& [name, truth] :
             {std::pair("done.flow_time.mean", 2.0), {"desk.utilization", 0.5}, {"done.entered", 1475}}) {
            covered += static_cast<int>(std::abs(outcome.find(name)->mean - truth) <= outcome.find(name)->half_width);
        }
    }
    EXPECT_THAT(covered, testing::AllOf(testing::Ge(158), testing::Le(179)));
    const Outcome batched = replicate(*model, {.batches = 10});
    replicate(*model, {.replications = 1}).each([&](std::string_view name, Estimate plain) {
        EXPECT_THAT(batched.find(name)->mean, testing::NanSensitiveDoubleEq(plain.mean)) << name;
    });
    EXPECT_TRUE(std::isnan(batched.find("line.stay.max")->half_width));
}

TEST(Warmup, Mser5DropsATransientAndLittleMore) {
    Stream stream(1, 1, 1);
    std::vector<double> series(1000);
    for (size_t i = 0; i < series.size(); ++i) series[i] = stream.normal() + (i < 100 ? 10 : 0);
    EXPECT_THAT(mser5(series), testing::AllOf(testing::Ge(100), testing::Le(200)));
    EXPECT_EQ(mser5(std::vector<double>(1000, 0.3)), 0);
}

TEST(Warmup, IsTheTimeThatAPipelineTakesToFill) {
    const Outcome outcome = run_text(R"(
run: {until: 1000, warmup: auto}
elements:
  door: {type: source, interarrival: 1}
  pipe: {type: delay, time: 200}
  done: {type: sink}
connect: [door -> pipe -> done]
)")
                                .outcome;
    EXPECT_EQ(outcome.warmup, 200);
    EXPECT_EQ(outcome.find("pipe.content.mean")->mean, 200);
    EXPECT_TRUE(outcome.warnings.empty());
}

TEST(Warmup, WarnsOfAModelThatNeverSettlesAndNeedsAnEnd) {
    const std::string growing =
        "elements: {door: {type: source, interarrival: 1, limit: 500}, pile: {type: delay, time: 900}, done: {type: "
        "sink}}\nconnect: [door -> pile -> done]\n";
    EXPECT_THAT(run_text(growing + "run: {until: 400, warmup: auto}").outcome.warnings,
                testing::ElementsAre(testing::HasSubstr("not settled")));
    EXPECT_THAT(error_of(growing + "run: {warmup: auto}"), testing::HasSubstr("until"));
}

}  // namespace
}  // namespace sluice::test
