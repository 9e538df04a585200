#include <gtest/gtest.h>
#include <sluice/report.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "support/models.h"

namespace sluice::test {
namespace {

/// M/M/1/K with room for 4, at a load of 0.8.
const std::string finite_queue = R"(
parameters: {length: 300}
run: {until: length, warmup: 30}
elements:
  door: {type: source, rate: 0.8, when_blocked: drop}
  line: {type: queue, capacity: 3}
  desk: {type: server, time: exponential(1)}
  done: {type: sink, on_enter: 'record("age", item.age)'}
connect: [door -> line -> desk -> done]
)";

/// One item a replication, whose draw decides what happens.
std::string one_draw(const std::string& hook) {
    return R"(
run: {until: 2}
elements:
  door: {type: source, times: [1], on_create: 'item.u = uniform(0, 1)'}
  desk: {type: server, time: 0.5, on_enter: ')" +
           hook + R"('}
  done: {type: sink}
connect: [door -> desk -> done]
)";
}

/// The JSON, the records and the trace together.
std::string every_byte(const Model& model, uint64_t replications, unsigned threads) {
    std::string json;
    std::string records;
    std::string trace;
    ReplicateOptions options{.replications = replications, .threads = threads};
    options.on_records = records_csv(model, [&](std::string_view text) { records += text; });
    options.on_trace = trace_csv(model, [&](std::string_view text) { trace += text; });
    write_json(model, replicate(model, options), [&](std::string_view text) { json += text; });
    return json + records + trace;
}

TEST(Replicate, GivesTheSameBytesOnAnyNumberOfThreads) {
    for (const auto& [length, replications] : {std::pair("35", 150), std::pair("1500", 5)}) {
        const auto model = load_text(finite_queue, {.parameters = {{"length", length}}});
        const std::string alone = every_byte(*model, replications, 1);
        EXPECT_GT(alone.size(), 100'000U);
        for (const unsigned threads : {2, 5}) EXPECT_TRUE(every_byte(*model, replications, threads) == alone);
    }
}

TEST(Replicate, TheIntervalCoversTheExactAnswerIn95SeedsOf100) {
    const double empty = (1 - 0.8) / (1 - std::pow(0.8, 5));
    const auto model = load_text(finite_queue, {.parameters = {{"length", "130"}}});
    constexpr int seeds = 1000;
    int covered = 0;
    for (uint64_t seed = 1; seed <= seeds; ++seed) {
        const Outcome outcome = replicate(*model, {.seed = seed, .replications = 5, .threads = 1, .only = {"desk"}});
        const Estimate busy = outcome.find("desk.utilization").value();
        covered += static_cast<int>(std::abs(busy.mean - (1 - empty)) <= busy.half_width);
    }
    EXPECT_NEAR(covered, 0.95 * seeds, 3 * std::sqrt(0.95 * 0.05 * seeds));
}

TEST(Replicate, AReplicationDoesNotDependOnThoseBeforeIt) {
    const auto model = load_text(finite_queue);
    Moments apart;
    for (uint64_t first = 1; first <= 6; ++first) {
        apart.add(replicate(*model, {.replications = 1, .first_replication = first}).find("age.p90").value().mean);
    }
    const Estimate together = replicate(*model, {.replications = 6, .threads = 1}).find("age.p90").value();
    EXPECT_EQ(together.mean, apart.estimate().mean);
    EXPECT_EQ(together.half_width, apart.estimate().half_width);
}

TEST(Replicate, ReportsTheLowestNumberedFailure) {
    const auto model = load_text(one_draw("record(\"u\", item.u); if item.u < 0.02 { resume(done) }"));
    for (const unsigned threads : {1, 2, 7}) {
        ReplicateOptions options{.replications = 5000, .threads = threads};
        std::vector<double> draws;
        options.on_records = [&](std::span<const RecordRow> rows) {
            for (const RecordRow& row : rows) draws.push_back(row.value);
        };
        try {
            replicate(*model, options);
            FAIL() << "it ran";
        } catch (const RunError& error) {
            EXPECT_EQ(error.replication, draws.size());
            EXPECT_EQ(std::ranges::find_if(draws, [](double u) { return u < 0.02; }), draws.end() - 1);
        }
    }
}

TEST(Replicate, ARareStateCountsAsZeroWhereItIsAbsent) {
    const Ran ran = run_text(one_draw(R"(record("jams", item.u < 0.2); if item.u < 0.2 { stop(desk, "jam") })"),
                             {.replications = 200});
    EXPECT_GT(ran["jams.mean"], 0.1);
    EXPECT_NEAR(ran["desk.state.jam"], ran["jams.mean"] / 2, 1e-12);
    EXPECT_NEAR(ran.estimate("desk.state.jam").half_width, ran.estimate("jams.mean").half_width / 2, 1e-12);
}

TEST(Replicate, TheMeanOfNothingIsLeftOut) {
    const Ran ran = run_text(one_draw(R"(if item.u < 0.5 { record("seven", 7) })"), {.replications = 50});
    EXPECT_EQ(ran["seven.mean"], 7);
    EXPECT_LT(ran["seven.count"], 0.8);
}

TEST(Replicate, CancellingKeepsTheReplicationsBeforeIt) {
    const auto model = load_text(finite_queue);
    std::atomic<bool> cancel = false;
    ReplicateOptions options{.replications = 1'000'000, .threads = 2, .cancel = &cancel};
    options.on_records = [&](std::span<const RecordRow> rows) { cancel = rows.back().replication > 3; };
    const Outcome cut = replicate(*model, options);
    ASSERT_TRUE(cut.cancelled);
    ASSERT_GE(cut.replications, 3U);
    const Outcome whole = replicate(*model, {.replications = cut.replications});
    EXPECT_FALSE(whole.cancelled);
    EXPECT_EQ(cut.find("age.mean").value().mean, whole.find("age.mean").value().mean);
}

TEST(Replicate, ProgressMovesWithinOneLongReplication) {
    std::atomic<bool> cancel = false;
    ReplicateOptions options{.replications = 1, .cancel = &cancel};
    options.on_progress = [&](const Progress& progress) { cancel = progress.fraction > 0; };
    const Outcome outcome = replicate(*load_text(finite_queue, {.until = "1e9"}), options);
    EXPECT_TRUE(outcome.cancelled);
    EXPECT_EQ(outcome.replications, 0U);
}

TEST(Replicate, ACallbacksExceptionEndsTheJob) {
    const auto model = load_text(finite_queue, {.until = "1e9"});
    ReplicateOptions writing{.threads = 3};
    writing.on_records = [](std::span<const RecordRow> /*rows*/) { throw std::length_error("full"); };
    EXPECT_THROW(replicate(*model, writing), std::length_error);
    ReplicateOptions watching{.threads = 3};
    watching.on_progress = [](const Progress& /*progress*/) { throw std::length_error("enough"); };
    EXPECT_THROW(replicate(*model, watching), std::length_error);
}

TEST(Replicate, OnlyKeepsWhatWasAskedFor) {
    const Ran all = run_text(finite_queue);
    const Ran some = run_text(finite_queue, {.only = {"*.utilization", "line.stay", "age.p9?"}});
    std::vector<std::string> names;
    some.outcome.each([&](std::string_view name, Estimate estimate) {
        names.emplace_back(name);
        EXPECT_EQ(estimate.mean, all[name]);
    });
    const std::vector<std::string> wanted = {"line.stay.mean", "line.stay.max", "desk.utilization",
                                             "age.p90",        "age.p95",       "age.p99"};
    EXPECT_EQ(names, wanted);
}

}  // namespace
}  // namespace sluice::test
