#include <gmock/gmock.h>
#include <sluice/element.h>
#include <sluice/table.h>

#include <random>

#include "model/schedule.h"
#include "support/models.h"

namespace sluice {
namespace {

const std::string small_model = R"(
time_unit: min
parameters: {work: 90 s, horizon: 1 h, rule: fifo}
run: {start: 2024-03-01 08:00, until: horizon}
elements:
  door: {type: source, interarrival: 4}
  desk: {type: server, time: work}
  done: {type: sink}
connect: [door -> desk -> done]
)";

TEST(Model, KnowsItsSettings) {
    const auto model = test::load_text(small_model);
    EXPECT_EQ(model->name(), "model");
    EXPECT_EQ(model->settings().until, to_ticks(60));
    EXPECT_EQ(model->replications(), 1U);
    EXPECT_EQ(model->smallest_step(), to_ticks(0.5));
    EXPECT_EQ(model->parse_time("2024-03-02"), to_ticks(16 * 60));
    EXPECT_EQ(model->parse_time("horizon / 2"), to_ticks(30));
    EXPECT_THROW(std::ignore = model->parse_time("-1"), ModelError);
    ASSERT_EQ(model->parameters().size(), 3U);
    EXPECT_EQ(model->parameters()[0].number, 1.5);
    EXPECT_FALSE(model->parameters()[2].number);
}

TEST(Model, ChangesAddUpAndLeaveTheOriginalAlone) {
    const auto model = test::load_text(small_model);
    const auto changed = model->with({{{"work", "1"}}, {}})->with({{{"horizon", "10"}}, {}});
    const test::Ran ran = test::run_model(changed);
    EXPECT_EQ(ran["desk.stay.mean"], 1);
    EXPECT_EQ(ran["door.created"], 2);
    EXPECT_EQ(test::run_model(model)["desk.stay.mean"], 1.5);
}

TEST(Model, ReadsATableSuppliedFromMemory) {
    LoadOptions options;
    options.tables = std::make_shared<TableCache>();
    options.tables->supply("log.csv", Table::from_columns("log", {{"time", std::vector<double>{1, 2, 7}}}));
    const auto model = test::load_text(
        "elements:\n  door: {type: source, arrivals: log.csv}\n  done: {type: sink}\nconnect: [door -> done]\n",
        options);
    EXPECT_EQ(test::run_model(model)["done.entered"], 3);
}

TEST(Model, TheOrderOfElementsChangesNoResult) {
    const std::string head = R"(
run: {until: 200, replications: 2}
components:
  feed:
    elements:
      door: {type: source, interarrival: 1}
      line: {type: queue}
    connect: [door -> line -> desk]
connect: [desk -> done]
elements:
)";
    std::vector<std::string> elements = {"  a: {type: feed}\n", "  b: {type: feed, count: 2}\n",
                                         "  done: {type: sink}\n", "  desk: {type: server, time: exponential(0.3)}\n"};
    std::mt19937 random(1);
    std::vector<double> waits;
    for (int round = 0; round < 6; ++round) {
        std::ranges::shuffle(elements, random);
        waits.push_back(
            test::run_text(head + elements[0] + elements[1] + elements[2] + elements[3])["a.line.stay.mean"]);
    }
    EXPECT_THAT(waits, testing::Each(waits[0]));
}

TEST(Schedule, StretchesAgreeWithAPlainScan) {
    std::mt19937 random(2);
    for (int round = 0; round < 50; ++round) {
        std::vector<StepSchedule::Step> steps;
        Tick period = random() % 3;
        for (size_t count = 1 + (random() % 4); count > 0; --count, period += 1 + static_cast<Tick>(random() % 5)) {
            steps.push_back({period, static_cast<double>(count)});
        }
        const StepSchedule schedule(steps, period);
        double value = steps.back().value;
        for (Tick time = 0; time < 3 * period; ++time) {
            const auto step = std::ranges::find(steps, time % period, &StepSchedule::Step::time);
            value = step != steps.end() ? step->value : value;
            const Stretch stretch = schedule.at(time);
            EXPECT_EQ(stretch.value, value);
            EXPECT_TRUE(stretch.from <= time && time < stretch.until);
            EXPECT_NE(std::ranges::find(steps, stretch.until % period, &StepSchedule::Step::time), steps.end());
        }
    }
}

TEST(Schedule, YearlyStepsKeepTheirDatesForCenturies) {
    const Calendar calendar{86'400, parse_date("1899-06-01")};
    const YearlySchedule schedule({{2, 29, 0, 1}, {7, 4, 0, 2}}, calendar);
    Tick time = schedule.at(schedule.at(0).until).until;
    for (int year = 1900; year < 2400; ++year) {
        const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        for (const char* day : {leap ? "-02-29" : "-03-01", "-07-04"}) {
            ASSERT_EQ(time, calendar.since_start(*parse_date(std::to_string(year) + day)));
            time = schedule.at(time).until;
        }
    }
    EXPECT_GT(schedule.at(last_tick).until, last_tick);
}

}  // namespace
}  // namespace sluice
