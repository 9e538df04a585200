// Each kind of job gives the same bytes on several threads as on one. `./dev sanitize threads` runs these too.
#include <gtest/gtest.h>

#include "support/program.h"

namespace sluice::test {
namespace {

class Threads : public testing::Test {
protected:
    Threads() {
        // Every family of element, and tables, which the threads share.
        scratch.write("all.yaml", read_text(SLUICE_SOURCE_DIR "/tests/snapshot/samples/everything.yaml"));
        scratch.write("data.csv", "time,minutes\n0,1\n20,2\n40,2.5\n60,4\n");
        scratch.write("shop.yaml", R"(sluice: 1
parameters: {desks: 3, slack: 0}
run: {until: 60, warmup: auto, replications: 6}
elements:
  log: {type: source, arrivals: data.csv}
  door: {type: source, rate: 1}
  line: {type: queue}
  desk: {type: server, capacity: desks, time: 'empirical("data.csv", "minutes") + slack'}
  done: {type: sink, on_enter: 'record("age", item.age)'}
  gauge: {type: series, file: data.csv, columns: {minutes: {unit: mm}}}
  user: {type: stepper, step: 10, inputs: {depth: {unit: m}}, on_step: 'record("depth", depth)'}
connect: [log -> line, door -> line -> desk -> done, gauge.minutes -> user.depth]
watch: [line.content]
outputs: {cost: desks + 3 * line.content.mean}
)");
    }

    void expect_same(const std::string& arguments, int status = 0) const {
        const auto run = [&](const char* threads) {
            return shell(scratch, "export XDG_CACHE_HOME=$PWD/cache; touch none.out; sluice " + arguments + threads +
                                      "; status=$?; cat *.out; rm *.out; exit $status");
        };
        const Finished one = run(" --threads 1");
        const Finished several = run(" --threads 4");
        EXPECT_EQ(one.status, status) << one.err;
        EXPECT_EQ(several.status, status) << several.err;
        EXPECT_GT(one.out.size(), 100);
        EXPECT_TRUE(several.out == one.out);
        EXPECT_EQ(several.err, one.err);
    }

    Scratch scratch;
};

TEST_F(Threads, WriteRecordsTracesAndPages) {
    expect_same("run all.yaml --reps 24 --json --records rows.out --trace trace.out --report page.out");
}

TEST_F(Threads, FindAWarmUpAndReachAPrecision) { expect_same("run shop.yaml --precision cost=8% --json"); }

TEST_F(Threads, ForkASnapshot) {
    EXPECT_EQ(shell(scratch, "sluice run all.yaml --reps 1 --save-at 31 --save s.snap").status, 0);
    expect_same("run --resume s.snap --reps 8 --json --records rows.out");
}

TEST_F(Threads, SweepPastFailures) {
    expect_same("sweep shop.yaml --vary desks=3,4,5 --vary slack=0,-1.5,0.5 --json --report page.out", 3);
}

TEST_F(Threads, Search) {
    expect_same("optimize shop.yaml --vary slack=0..1 --vary desks=3..6:1 --minimize cost --budget 12 --reps 3 --json");
}

}  // namespace
}  // namespace sluice::test
