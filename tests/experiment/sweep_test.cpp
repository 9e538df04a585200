#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/experiment_report.h>

#include <filesystem>
#include <set>

#include "support/files.h"
#include "support/models.h"

namespace sluice::test {
namespace {

const std::string shifted_noise = R"(
parameters: {shift: 0, spread: 1, time: 1}
variables: {common: 0, own: 0}
on_reset: common = normal(0, 10); own = normal(0, 1)
run: {replications: 30}
elements:
  door: {type: source, times: [0]}
  wait: {type: delay, time: time + 0 * now}
  done: {type: sink}
connect: [door -> wait -> done]
outputs: {cost: common + shift + spread * own}
)";

std::string json_of(const Model& model, const Sweep& done) {
    std::string text;
    write_json(model, done, [&](std::string_view piece) { text += piece; });
    return text;
}

std::vector<std::string> settings_of(const Sweep& done) {
    std::vector<std::string> all;
    for (const Scenario& scenario : done.scenarios) {
        std::string& text = all.emplace_back(scenario.name);
        for (const Assignment& one : scenario.parameters) text += " " + one.text;
    }
    return all;
}

TEST(Sweep, RunsTheGridInOrderAndEachScenarioAsARunWould) {
    const auto model = load_text(shifted_noise);
    const Sweep done = sweep(*model, {.vary = {"shift=0.1..0.3:0.1", "time=2 s, 1 min"}});
    EXPECT_THAT(settings_of(done),
                testing::ElementsAre(" 0.1 2 s", " 0.1 1 min", " 0.2 2 s", " 0.2 1 min", " 0.3 2 s", " 0.3 1 min"));
    EXPECT_EQ(done.scenarios[1].parameters[1].number, 60);
    EXPECT_EQ(done.scenarios[4].outcome.find("cost")->mean,
              replicate(*model->with({{{"shift", "0.3"}}})).find("cost")->mean);
}

TEST(Sweep, PairingRemovesTheNoiseThatScenariosShare) {
    const Sweep done = sweep(*load_text(shifted_noise), {.vary = {"shift=0,1,3"}, .baseline = "shift=1"});
    ASSERT_EQ(done.compared.front(), "cost");
    EXPECT_GT(done.scenarios[2].outcome.find("cost")->half_width, 2);
    EXPECT_NEAR(done.scenarios[2].differences[0].mean, 2, 1e-12);
    EXPECT_NEAR(done.scenarios[2].differences[0].half_width, 0, 1e-12);
}

TEST(Sweep, KeepsTheTrulyBestAmongTheContenders) {
    const auto model = load_text(shifted_noise);
    const auto table = Table::parse("shift,spread\n0,0\n0.01,3\n0.01,-3\n9,3\n", "plans.csv");
    int kept = 0;
    for (uint64_t seed = 1; seed <= 100; ++seed) {
        const Sweep done = sweep(*model, {.minimize = "cost", .scenarios = table},
                                 {.seed = seed, .replications = 10, .threads = 1, .only = {"cost"}});
        kept += static_cast<int>(done.scenarios[0].contender);
        EXPECT_FALSE(done.scenarios[3].contender);
    }
    EXPECT_GE(kept, 90);
}

TEST(Sweep, AHypercubeHasOnePointInEachSlice) {
    const Sweep done =
        sweep(*load_text(shifted_noise), {.vary = {"shift=0..20", "time=1..20:1"}, .samples = 20}, {.replications = 1});
    for (const size_t axis : {0, 1}) {
        std::set<int> slices;
        for (const Scenario& one : done.scenarios) slices.insert(static_cast<int>(*one.parameters[axis].number));
        EXPECT_EQ(slices.size(), 20);
    }
}

TEST(Sweep, ReadsScenariosAsASpreadsheetSavesThem) {
    const auto table = Table::parse("Scenario;Shift;TIME\r\nnow;1,5;\r\nslow;2,25;2 min\r\n", "plans.csv");
    const Sweep done = sweep(*load_text(shifted_noise), {.scenarios = table, .baseline = "slow"});
    EXPECT_THAT(settings_of(done), testing::ElementsAre("now 1.5 1", "slow 2.25 2 min"));
    EXPECT_EQ(done.baseline, 1);
}

TEST(Sweep, TellsARowOfUnitsFromAScenario) {
    const auto model = load_text(shifted_noise);
    for (const std::string units : {",-,-", ",[-],[min]", ",-,(min)"}) {
        const auto table = Table::parse("scenario,shift,time\n" + units + "\nnow,1,2\n", "plans.csv");
        EXPECT_THAT(settings_of(sweep(*model, {.scenarios = table})), testing::ElementsAre("now 1 2")) << units;
    }
    const auto bare = Table::parse("scenario,shift,time\nname,-,min\nnow,1,2\nlater,1,2 h\n", "plans.csv");
    EXPECT_THAT([&] { sweep(*model, {.scenarios = bare}); },
                testing::ThrowsMessage<ModelError>(testing::HasSubstr("plans.csv:2:8")));
    EXPECT_EQ(Table::parse("route,crew\n\"[1, 2]\",[a]\n\"[2, 1]\",[b]\n", "plans.csv")->rows(), 2);
}

TEST(Sweep, AFailureNamesItsSeedAndLosesNothingElse) {
    const auto model = load_text(shifted_noise);
    const Experiment experiment{.vary = {"time=1,-1,2"}};
    const Sweep done = sweep(*model, experiment, {.seed = 77, .threads = 1});
    ASSERT_TRUE(done.scenarios[1].failure);
    EXPECT_THAT(done.scenarios[1].failure->message, testing::HasSubstr("77"));
    EXPECT_EQ(done.scenarios[2].outcome.find("done.flow_time.mean")->mean, 2);
    for (const unsigned threads : {2, 5})
        EXPECT_EQ(json_of(*model, sweep(*model, experiment, {.seed = 77, .threads = threads})), json_of(*model, done));
}

TEST(Sweep, GoesOnFromItsJournalUnlessSomethingChanged) {
    const Scratch scratch;
    std::atomic<bool> cancel = false;
    // The second scenario is too slow to finish before the first look at the progress cancels it.
    const auto model = load_text(R"(
parameters: {items: 1}
elements: {door: {type: source, interarrival: exponential(0.01), limit: items}, done: {type: sink}}
connect: [door -> done]
)");
    const std::string journal = scratch.path("journal");
    const auto interrupt = [&] {
        cancel = false;
        const auto on_progress = [&](const Progress& progress) { cancel = progress.finished >= 2; };
        EXPECT_TRUE(sweep(*model, {.vary = {"items=5,6,1e10"}, .journal = journal},
                          {.threads = 1, .cancel = &cancel, .on_progress = on_progress})
                        .cancelled);
    };
    interrupt();
    std::filesystem::resize_file(journal, std::filesystem::file_size(journal) - 3);
    const Sweep resumed = sweep(*model, {.vary = {"items=5,6,7"}, .journal = journal});
    EXPECT_EQ(resumed.resumed, 1);
    EXPECT_EQ(json_of(*model, resumed), json_of(*model, sweep(*model, {.vary = {"items=5,6,7"}})));
    EXPECT_FALSE(std::filesystem::exists(journal));
    interrupt();
    EXPECT_EQ(sweep(*model, {.vary = {"items=5,6,7"}, .journal = journal}, {.seed = 2}).resumed, 0);

    EXPECT_THROW(sweep(*model, {.vary = {"items=5"}, .journal = scratch.write("notes.txt", "mine")}), ModelError);
    EXPECT_EQ(read_text(scratch.path("notes.txt")), "mine");
}

TEST(Sweep, RefusesMistakesBeforeRunningAnything) {
    const auto model = load_text(shifted_noise);
    const std::vector<std::pair<Experiment, std::string>> mistakes{
        {{.vary = {"shft=1,2"}}, "did you mean 'shift'"},
        {{.vary = {"shift=1..5"}}, "give a step"},
        {{.vary = {"shift=5..1:1"}}, "backward"},
        {{.vary = {"shift=1..1e9:1"}}, "over the limit"},
        {{.vary = {"shift=1,,2"}}, "empty value"},
        {{.vary = {"shift=1"}, .minimize = "cst"}, "did you mean 'cost'"},
        {{.vary = {"shift=1"}, .subject_to = {"cost = 2"}}, "not a limit"},
        {{.vary = {"shift=1"}, .baseline = "shift=2"}, "baseline"},
        {{.scenarios = Table::parse("shift,tim\n1,2\n", "plans.csv")}, "plans.csv:1:"}};
    for (const auto& [experiment, words] : mistakes) {
        EXPECT_THAT([&] { sweep(*model, experiment); }, testing::ThrowsMessage<ModelError>(testing::HasSubstr(words)));
    }
}

TEST(SavedExperiments, AreReadWithTheirMistakesInPlace) {
    const auto saved = experiments_of(*load_text(shifted_noise + R"(experiments:
  wide: {vary: {shift: [1, 2], time: "1..3:1"}, compare: cost}
  best: {type: optimize, vary: {shift: -1..1}, minimize: cost, subject_to: [shift >= 0], budget: 40}
)"));
    ASSERT_EQ(saved.size(), 2);
    EXPECT_THAT(saved[0].vary, testing::ElementsAre("shift=1, 2", "time=1..3:1"));
    EXPECT_TRUE(saved[1].is_search && saved[1].budget == 40 && saved[1].minimize == "cost");
    const auto wrong = load_text(shifted_noise + "experiments:\n  one: {vary: {shft: [1]}, minimise: cost}\n");
    EXPECT_THAT([&] { experiments_of(*wrong); },
                testing::ThrowsMessage<ModelError>(
                    testing::AllOf(testing::HasSubstr("model.yaml:13:16"), testing::HasSubstr("'minimize'"))));
}

}  // namespace
}  // namespace sluice::test
