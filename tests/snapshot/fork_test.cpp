// Forks with other parameters, on models whose answers can be worked out by hand.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/snapshot.h>

#include "support/models.h"

namespace sluice::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Ran fork_at(const std::string& yaml, double time, const std::string& parameter, const std::string& value) {
    const auto model = load_text(yaml);
    const auto run = model->make_run();
    run->reset(1, 1);
    run->advance(to_ticks(time));
    ReplicateOptions options;
    resume_from(options, Snapshot::take(*run));
    return run_model(model->with({.parameters = {{parameter, value}}}), options);
}

const std::string desk_model = R"(
parameters: {desks: 1, work: 10, most: 4, sinks: 1, settle: 0}
run: {until: 100, warmup: settle}
elements:
  door: {type: source, interarrival: 1, limit: most}
  line: {type: queue}
  desk: {type: server, capacity: desks, time: work, on_exit: 'record("out", item.id)'}
  done: {type: sink, count: sinks}
connect: ["door -> line -> desk -> done[0]"]
)";

TEST(Fork, NewPlacesAreTakenAtOnceAndCountAsOnDuty) {
    const Ran ran = fork_at(desk_model, 5, "desks", "3");
    EXPECT_THAT(ran.times("out"), ElementsAre(11, 15, 15, 21));
    EXPECT_DOUBLE_EQ(ran["desk.utilization"], 40.0 / (5 + 3 * 95));
}

TEST(Fork, WorkUnderWayKeepsItsTime) {
    EXPECT_THAT(fork_at(desk_model, 5, "work", "1").times("out"), ElementsAre(11, 12, 13, 14));
}

TEST(Fork, ALimitMayRiseOrFall) {
    EXPECT_EQ(fork_at(desk_model, 5, "most", "6")["door.created"], 6);
    EXPECT_EQ(fork_at(desk_model, 2.5, "most", "1")["door.created"], 2);
}

TEST(Fork, TheWarmUpMayMoveOnlyIntoTheFuture) {
    EXPECT_EQ(fork_at(desk_model, 5, "settle", "25")["desk.exited"], 2);
    EXPECT_THAT([] { fork_at(desk_model, 5, "settle", "3"); }, ThrowsMessage<ModelError>(HasSubstr("warm-up")));
}

TEST(Fork, TheElementsMustStay) {
    EXPECT_THAT([] { fork_at(desk_model, 5, "sinks", "2"); },
                ThrowsMessage<ModelError>(HasSubstr("'done[1]' was not")));
}

TEST(Fork, ActionsAndProfilesFollowTheirNewTimes) {
    const std::string yaml = R"(
parameters: {beat: 10}
profiles: {shift: {steps: [[0, 0], [beat + 4, 1]]}}
run: {until: 24}
elements: {door: {type: source, times: [1]}, done: {type: sink, accept: shift == 1, on_enter: 'record("in", 1)'}}
connect: [door -> done]
actions: [{every: beat, do: 'record("tick", 1)'}]
)";
    const Ran ran = fork_at(yaml, 5, "beat", "7");
    EXPECT_THAT(ran.times("tick"), ElementsAre(7, 14, 21));
    EXPECT_THAT(ran.times("in"), ElementsAre(11));
}

TEST(Fork, NumberingDoesNotMatter) {
    const std::string door =
        R"(  door: {type: source, interarrival: 2, on_create: 'item.a = ["x", ["y", walk]]; item.b = "z"'})"
        "\n";
    const std::string done =
        R"(  done: {type: sink, on_enter: 'item.c = "w"; record("ok", item.b == "z" and item.a[1] == ["y", walk])'})"
        "\n";
    const auto run = load_text("run: {until: 30}\nconnect: [door -> walk -> done]\nelements:\n" + door + done +
                               "  walk: {type: delay, time: 9}")
                         ->make_run();
    run->reset(1, 1);
    run->advance(to_ticks(10));
    ReplicateOptions options;
    resume_from(options, Snapshot::take(*run));
    const auto other = load_text(R"(variables: {early: ["q", "y"]}
run: {until: 30}
on_reset: let words = ["z", ["p"]]
connect: [door -> walk -> done]
elements:
)" + done + "  walk: {type: delay, time: 9, on_enter: item.d = 1}\n" +
                                 door);
    EXPECT_EQ(run_model(other, options)["ok.sum"], 10);
}

}  // namespace
}  // namespace sluice::test
