// The examples, against their closed forms.
#include <gtest/gtest.h>

#include <cmath>

#include "support/models.h"

namespace sluice::test {
namespace {

Ran run_example(const std::string& name, const LoadOptions& options = {}) {
    return run_model(Model::read(SLUICE_SOURCE_DIR "/examples/" + name + ".yaml", options));
}

void expect_covers(const Estimate& estimate, double truth) {
    EXPECT_NEAR(estimate.mean, truth, 2 * estimate.half_width);
    EXPECT_LT(estimate.half_width, 0.25 * truth);
}

TEST(AggregateExamples, ThePumpOrTheFillerLimitsTheBottlingLine) {
    EXPECT_NEAR(run_example("bottling_line")["crates.throughput"], 12 / 0.75, 0.003);
    const Ran larger = run_example("bottling_line", {.parameters = {{"pump_rate", "18"}}});
    EXPECT_NEAR(larger["crates.throughput"], 20, 0.003);
    EXPECT_EQ(larger["tank.level.max"], 100);
    EXPECT_NEAR(larger["tank.pumping.mean"], 15.0 / 18, 0.015);
}

TEST(AggregateExamples, TheFurnaceIsAQueueWithLogarithmicService) {
    // One ingot comes an hour. Heating takes 0.4 ln(u), where u is uniform on (3, 5). The wait is
    // Pollaczek and Khinchine's.
    const auto first = [](double u) { return u * (std::log(u) - 1); };
    const auto second = [](double u) { return u * (std::pow(std::log(u) - 1, 2) + 1); };
    const double mean = 0.4 * (first(5) - first(3)) / 2;
    const double square = 0.16 * (second(5) - second(3)) / 2;
    const Ran ran = run_example("furnace");
    expect_covers(ran.estimate("hours_heating"), mean);
    expect_covers(ran.estimate("share_of_time_in_use"), mean);
    expect_covers(ran.estimate("yard.stay.mean"), square / (2 * (1 - mean)));
}

TEST(AggregateExamples, InventoryIsAUniformPositionLessPoissonDemand) {
    double cost = 0;
    for (int position = 21; position <= 60; ++position) {
        double chance = std::exp(-20);
        for (int demand = 0; demand < 100; chance *= 20.0 / ++demand) {
            cost += chance / 40 * (position > demand ? 0.1 * (position - demand) : 2.0 * (demand - position));
        }
    }
    const Ran ran = run_example("inventory");
    expect_covers(ran.estimate("store.stock.mean"), 40.5 - 20);
    expect_covers(ran.estimate("orders_a_day"), 5.0 / 40);
    expect_covers(ran.estimate("daily_stock_cost"), cost);
}

}  // namespace
}  // namespace sluice::test
