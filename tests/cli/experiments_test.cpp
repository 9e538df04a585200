#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/program.h"

namespace sluice::test {
namespace {

class Experiments : public testing::Test {
protected:
    Experiments() {
        scratch.write("times.csv", "minutes\n1\n2\n2.5\n4\n");
        scratch.write("shop.yaml", R"(sluice: 1
parameters: {desks: 3, slack: 0}
run: {until: 300, replications: 60}
elements:
  door: {type: source, rate: 1, on_create: 'item.kind = choice(["a", "b"])'}
  line: {type: queue}
  desk: {type: server, capacity: desks, time: 'empirical("times.csv") + slack'}
  done: {type: sink, split_by: item.kind}
connect: [door -> line -> desk -> done]
watch: [line.content]
outputs: {cost: desks + 3 * line.content.mean}
experiments:
  staff: {vary: {desks: [3, 4]}, compare: cost}
  cheapest: {type: optimize, vary: {desks: "3..5:1"}, minimize: cost}
)");
    }

    Finished run(const std::string& script) const {
        return shell(scratch, "export XDG_CACHE_HOME=$PWD/cache\n" + script);
    }

    /// Ranks after the first start in an empty folder, so they can see neither the model nor its data.
    void expect_same_on_ranks(const std::string& arguments, int status = 0) const {
        if (run("command -v sluice-mpi mpirun | wc -l").out != "2\n") GTEST_SKIP() << "MPI is not installed";
        const std::string files = "; status=$?; cat *.out; rm -f *.out; exit $status";
        const Finished alone = run("touch none.out; sluice " + arguments + files);
        // Open MPI leaks from modules that it unloads, which the leak checker then cannot tell from ours.
        const Finished ranks =
            run("touch none.out; mkdir -p empty; export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1\n"
                "export ASAN_OPTIONS=detect_leaks=0\n"
                "mpirun -q --oversubscribe --bind-to none --mca btl self,vader --mca pml ob1 -n 1 sluice-mpi " +
                arguments + " : -n 2 -wdir $PWD/empty sluice-mpi " + arguments + files);
        EXPECT_EQ(alone.status, status) << alone.err;
        EXPECT_EQ(ranks.status, status) << ranks.err;
        EXPECT_GT(alone.out.size(), 100);
        EXPECT_TRUE(ranks.out == alone.out);
        EXPECT_THAT(ranks.err, testing::HasSubstr(alone.err));
    }

    Scratch scratch;
};

TEST_F(Experiments, ThoseInTheFileRunByTheirCommand) {
    EXPECT_EQ(run("sluice sweep shop.yaml --reps 3 --csv").out,
              run("sluice sweep shop.yaml --reps 3 --csv --vary desks=3,4 --compare cost").out);
    EXPECT_THAT(run("sluice optimize shop.yaml --reps 3 --json").out, testing::HasSubstr(R"("best": {"desks": 4})"));
    EXPECT_THAT(run("sluice sweep shop.yaml --experiment cheapest").err, testing::HasSubstr("sluice optimize"));
    EXPECT_EQ(run("ls cache/sluice").out, "");
}

TEST_F(Experiments, AKilledSweepGoesOnToTheSameBytes) {
    const std::string sweep =
        "sluice sweep shop.yaml --vary slack=0..0.5:0.002 --reps 4 --until 100 --threads 1 --json --only cost";
    const Finished done = run(sweep + " > whole; " + sweep + R"sh( > /dev/null & pid=$!
until [ "$(cat cache/sluice/* 2>/dev/null | wc -c)" -gt 500 ] || ! kill -0 $pid; do :; done; kill -9 $pid; wait
)sh" + sweep + " | cmp - whole");
    EXPECT_EQ(done.status, 0) << done.out;
}

TEST_F(Experiments, AReportNeverReplacesAnInput) {
    for (const char* file : {"shop.yaml", "times.csv"})
        EXPECT_EQ(run(std::string("sluice run shop.yaml --report ") + file).status, 2);
    EXPECT_EQ(run("sluice fit times.csv --report ./times.csv").status, 2);
    EXPECT_EQ(run("seq 40 | sed '1i n' | sluice fit /dev/stdin --report fit.html && grep -q '<svg' fit.html").status,
              0);
}

TEST_F(Experiments, RanksRunWithTheSameBytes) {
    expect_same_on_ranks(
        "run shop.yaml --threads 2 --until 60 --precision cost=15% --records rows.out --trace trace.out --report "
        "page.out");
}

TEST_F(Experiments, RanksSweepWithTheSameBytesAndFailures) {
    expect_same_on_ranks("sweep shop.yaml --vary desks=3,4,5 --vary slack=0,-1.5,0.5 --reps 4 --json", 3);
}

TEST_F(Experiments, RanksSearchWithTheSameBytes) {
    expect_same_on_ranks(
        "optimize shop.yaml --vary slack=-2..1 --minimize cost --budget 20 --reps 3 --until 50 --json");
}

}  // namespace
}  // namespace sluice::test
