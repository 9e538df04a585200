#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/experiment.h>

#include <cmath>

#include "support/models.h"

namespace sluice::test {
namespace {

std::shared_ptr<const Model> formula(const std::string& outputs, const std::string& more = {}) {
    return load_text("parameters: {x: 1, y: 1, n: 1}\nelements: {done: {type: sink}}\noutputs: " + outputs + "\n" +
                     more);
}

double best_value(const Optimum& optimum, size_t index) { return optimum.best.at(index).number.value(); }

/// The mean wait in M/M/c with a mean service time of 1.
double erlang_c_wait(int servers, double load) {
    double blocking = 1;
    for (int n = 1; n <= servers; ++n) blocking = load * blocking / (n + load * blocking);
    return blocking / (1 - load / servers * (1 - blocking)) / (servers - load);
}

TEST(Optimize, FindsTheCheapestNumberOfServersByErlangC) {
    const auto model = load_text(R"(
parameters: {servers: 5}
run: {until: 220, warmup: 20, replications: 5}
elements:
  door: {type: source, rate: 4}
  line: {type: queue}
  desk: {type: server, capacity: servers, time: exponential(1)}
  done: {type: sink}
connect: [door -> line -> desk -> done]
outputs: {cost: servers + 6 * line.content.mean}
)");
    const auto cost = [](int servers) { return servers + 6 * 4 * erlang_c_wait(servers, 4); };
    const int cheapest = std::ranges::min({5, 6, 7, 8, 9, 10}, {}, cost);
    const Optimum optimum = optimize(*model, {.vary = {"servers=5..10:1"}, .minimize = "cost"});
    EXPECT_EQ(best_value(optimum, 0), cheapest);
    EXPECT_NEAR(optimum.objective.mean, cost(cheapest), 2 * optimum.objective.half_width);

    ASSERT_TRUE(erlang_c_wait(5, 4) > 0.25 && erlang_c_wait(6, 4) < 0.25);
    const Optimum fewest =
        optimize(*model, {.vary = {"servers=4..8:1"}, .minimize = "servers", .subject_to = {"line.stay.mean <= 0.25"}});
    EXPECT_EQ(best_value(fewest, 0), 6);
}

TEST(Optimize, ReportsTheWinnerOnFreshNumbersAndSoWithoutItsLuck) {
    // Every setting is truly worth 0.
    const auto model =
        formula("{f: 'z[n]'}",
                "variables: {z: [0, 0, 0, 0, 0, 0, 0, 0]}\non_reset: 'for k in range(8) { z[k] = normal(0, 1) }'");
    Moments in_search;
    Moments reported;
    for (uint64_t seed = 10; seed < 310; seed += 10) {
        const Optimum optimum = optimize(*model, {.vary = {"n=0..7:1"}, .maximize = "f"}, {.seed = seed, .threads = 1});
        in_search.add(optimum.objective_in_search);
        reported.add(optimum.objective.mean);
    }
    EXPECT_GT(in_search.mean(), 0.15);
    EXPECT_NEAR(reported.mean(), 0, 1.5 * reported.estimate().half_width);
}

TEST(Optimize, FollowsACurvedValleyTheSameWayOnAnyThreads) {
    const auto model = formula("{f: (2 - x)^2 + 100 * (y - x^2)^2}");
    const Experiment experiment{.vary = {"x=-3..3", "y=-1..6"}, .minimize = "f"};
    const Optimum optimum = optimize(*model, experiment, {.threads = 1});
    EXPECT_NEAR(best_value(optimum, 0), 2, 0.01);
    EXPECT_NEAR(best_value(optimum, 1), 4, 0.04);
    const Optimum again = optimize(*model, experiment, {.threads = 5});
    EXPECT_EQ(again.best[0].text, optimum.best[0].text);
    EXPECT_EQ(again.trials.size(), optimum.trials.size());
}

TEST(Optimize, LeavesALocalOptimumForTheGlobalOne) {
    const auto model = formula("{f: 'exp(-(x - 1)^2 - (y - 1)^2) + 2 * exp(-((x - 7)^2 + (y + 4)^2) / 6)'}");
    EXPECT_NEAR(optimize(*model, {.vary = {"x=-10..10", "y=-10..10"}, .maximize = "f"}).objective.mean, 2, 1e-4);
}

TEST(Optimize, StopsOnALimit) {
    const Optimum optimum = optimize(*formula("{f: x + y, r: x^2 + y^2}"),
                                     {.vary = {"x=-2..2", "y=-2..2"}, .maximize = "f", .subject_to = {"r <= 2"}});
    EXPECT_TRUE(optimum.feasible && optimum.constraints[0].met);
    EXPECT_NEAR(optimum.objective.mean, 2, 1e-4);
    const Optimum hopeless =
        optimize(*formula("{f: x}"), {.vary = {"x=0..1"}, .minimize = "f", .subject_to = {"f >= 2"}});
    EXPECT_FALSE(hopeless.feasible);
    EXPECT_NEAR(best_value(hopeless, 0), 1, 1e-3);
}

TEST(Optimize, MixesWholeAndContinuousParameters) {
    const Optimum mixed = optimize(*formula("{f: 3 * n + x, work: n * x}"),
                                   {.vary = {"n=1..40:1", "x=1..100"}, .minimize = "f", .subject_to = {"work >= 147"}});
    EXPECT_EQ(best_value(mixed, 0), 7);
    EXPECT_NEAR(best_value(mixed, 1), 21, 0.01);
    const Optimum whole = optimize(*formula("{f: (x - 617)^2 + (y - x + 200)^2}"),
                                   {.vary = {"x=0..1000:1", "y=0..1000:1"}, .minimize = "f"});
    EXPECT_EQ(whole.objective.mean, 0);
}

TEST(Optimize, GoesOnPastTrialsThatAreRefusedOrFail) {
    const auto model = load_text(R"(
parameters: {x: 5, y: 1}
elements:
  door: {type: source, times: [0]}
  refused: {type: delay, time: x - y}
  failing: {type: delay, time: 9 - x - 0 * now}
  done: {type: sink}
connect: [door -> refused -> failing -> done]
outputs: {f: (x - 4)^2 + (y - 3.9)^2}
)");
    const Optimum optimum = optimize(*model, {.vary = {"x=0..12", "y=0..12"}, .minimize = "f"});
    EXPECT_GT(optimum.failed_trials, 5);
    EXPECT_NEAR(optimum.objective.mean, 0, 1e-6);
    EXPECT_THROW(optimize(*model, {.vary = {"x=10..12"}, .minimize = "f", .budget = 20}), RunError);
}

TEST(Optimize, KeepsToItsBudgetAndCanBeCancelled) {
    const auto model = formula("{f: (2 - x)^2 + 100 * (y - x^2)^2}");
    for (const uint64_t budget : {1, 2, 7, 30}) {
        const Optimum optimum = optimize(*model, {.vary = {"x=-3..3", "y=-1..6"}, .minimize = "f", .budget = budget});
        EXPECT_LE(optimum.trials.size(), budget);
        EXPECT_TRUE(optimum.budget_spent);
    }
    const std::atomic<bool> cancel = true;
    const Optimum none = optimize(*model, {.vary = {"x=-3..3"}, .minimize = "f"}, {.cancel = &cancel});
    EXPECT_TRUE(none.cancelled && !none.model);
}

}  // namespace
}  // namespace sluice::test
