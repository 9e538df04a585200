#include <gmock/gmock.h>
#include <sluice/examples.h>

#include "support/program.h"

namespace sluice::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Cli : public testing::Test {
protected:
    Cli() {
        scratch.write("m.yaml", R"(sluice: 1
parameters: {work: 0.5}
run: {until: 10}
elements:
  door: {type: source, interarrival: 1}
  desk: {type: server, time: work + now * 0}
  done: {type: sink, on_enter: 'record("age", item.age)'}
connect: [door -> desk -> done]
)");
    }

    std::string output(const std::string& script) {
        const Finished done = shell(scratch, script);
        EXPECT_EQ(done.status, 0) << script << "\n" << done.err;
        return done.out;
    }

    void expect_refused(const std::string& script, int status, const std::string& words) {
        const Finished done = shell(scratch, script);
        EXPECT_EQ(done.status, status) << script;
        EXPECT_THAT(done.err, HasSubstr(words)) << script;
        EXPECT_EQ(done.out, "") << script;
    }

    Scratch scratch;
};

TEST_F(Cli, OptionsOverrideTheModel) {
    EXPECT_EQ(output("sluice run --set work=9 --set work=0.25 m.yaml --until '1 min' --reps 2 --seed 7 --json "
                     "--only done.entered,age.mean"),
              R"({
  "model": "m",
  "seed": 7,
  "replications": 2,
  "results": {
    "done.entered": {"mean": 59, "half_width": 0},
    "age.mean": {"mean": 0.25, "half_width": 0}
  }
}
)");
    EXPECT_THAT(output("sluice run m.yaml --only '*.utilization'"), HasSubstr("desk.utilization   0.45\n"));
}

TEST_F(Cli, AMistakeInTheCallIsStatus2) {
    expect_refused("sluice", 2, "Usage");
    expect_refused("sluice rnu m.yaml", 2, "did you mean 'run'");
    expect_refused("sluice m.yaml", 2, "sluice run m.yaml");
    expect_refused("sluice run", 2, "needs MODEL");
    expect_refused("sluice run m.yaml m.yaml", 2, "m.yaml");
    expect_refused("sluice run none.yaml", 2, "none.yaml");
    expect_refused("sluice run m.yaml --rep 3", 2, "did you mean '--reps'");
    expect_refused("sluice run m.yaml --reps", 2, "--reps");
    expect_refused("sluice run m.yaml --reps 0", 2, "whole number from 1");
    expect_refused("sluice run m.yaml --seed -1", 2, "whole number from 0");
    expect_refused("sluice run m.yaml --threads 1.5", 2, "whole number from 1");
    expect_refused("sluice run m.yaml --set work", 2, "NAME=VALUE");
    expect_refused("sluice run m.yaml --set wrok=1", 2, "'work'");
    expect_refused("sluice run m.yaml --until soon", 2, "soon");
    expect_refused("sluice run m.yaml --only dnoe", 2, "no result matches");
    expect_refused("sluice run m.yaml --records none/r.csv", 2, "cannot write 'none/r.csv'");
    expect_refused("sluice run m.yaml --records ./m.yaml", 2, "the same file");
    expect_refused("sluice run m.yaml --records a.csv --trace a.csv", 2, "the same file");
}

TEST_F(Cli, CheckPointsAtMistakesAndExplains) {
    expect_refused("sed s/time:/tmie:/ m.yaml > bad.yaml; sluice check bad.yaml", 2, "bad.yaml:6:24:");
    const std::string text = output("sed 's/ + now . 0//' m.yaml > fixed.yaml; sluice check fixed.yaml --explain");
    EXPECT_THAT(text, testing::ContainsRegex("1 +desk +server\n +2 +door +source\n"));
    EXPECT_THAT(text, HasSubstr("Smallest time step: 0.5 s"));
}

TEST_F(Cli, AFailedRunKeepsOldRecordsAndWritesItsTrace) {
    scratch.write("r.csv", "old\n");
    expect_refused("sluice run m.yaml --set work=-1 --seed 5 --records r.csv --trace t.csv", 3, "at time 1");
    EXPECT_EQ(output("cat r.csv; ls -A"), "old\nm.yaml\nr.csv\nt.csv\n");
    EXPECT_THAT(output("cat t.csv"), HasSubstr("1,1,desk,entered,1"));
}

TEST_F(Cli, FilesAreReplacedThroughLinksAndKeepTheirMode) {
    EXPECT_EQ(output("touch real; chmod 600 real; ln -s real r.csv; sluice run m.yaml --until 2 --records r.csv >out;"
                     "cat real; stat -c %a real"),
              "replication,time,name,value\n1,1.5,age,0.5\n600\n");
}

TEST_F(Cli, AFailedWriteIsNotASuccess) {
    expect_refused("ulimit -f 4; sluice run m.yaml --until 5000 --trace t.csv", 1, "cannot write t.csv");
    EXPECT_EQ(output("ls -A"), "m.yaml\n");
    expect_refused("sluice run m.yaml >&-", 1, "cannot write");
    expect_refused("sluice run m.yaml --until 1e8 --trace >(true)", 1, "Broken pipe");
}

TEST_F(Cli, CtrlCPrintsWhatHasFinished) {
    // Rows of the second replication show that the first is over.
    const Finished done = shell(scratch, R"(mkfifo rows
sluice run m.yaml --reps 1e9 --json --only age.mean --records rows --trace t.csv &
exec 3<rows; grep -qm1 '^2,' <&3; kill -INT $!; cat <&3 >rest; wait $!)");
    EXPECT_EQ(done.status, 130);
    EXPECT_THAT(done.out, HasSubstr(R"("age.mean": {"mean": 0.5)"));
    EXPECT_THAT(done.out, HasSubstr(R"("interrupted": true)"));
    EXPECT_THAT(done.err, HasSubstr("interrupted after"));
    EXPECT_EQ(output("ls -A"), "m.yaml\nrest\nrows\n");
}

TEST_F(Cli, EveryCommandHasHelpWithAnExample) {
    EXPECT_THAT(output("sluice --version"), testing::MatchesRegex("sluice [0-9.]+\n"));
    for (const std::string command : {"run", "check", "new", "schema"}) {
        EXPECT_THAT(output("sluice " + command + " --help"), HasSubstr("Example:\n  sluice " + command));
    }
}

TEST_F(Cli, NewNeverOverwrites) {
    EXPECT_THAT(output("sluice new && sluice check model.yaml"), HasSubstr("no mistakes"));
    expect_refused("sluice new m.yaml", 2, "already exists");
    expect_refused("sluice new --example bnak", 2, "did you mean 'bank'");
    EXPECT_THAT(output("sluice new --list"), HasSubstr("call_centre"));
}

TEST_F(Cli, EveryExampleRunsFromACopy) {
    ASSERT_GE(examples().size(), 5U);
    for (const Example& example : examples()) {
        const std::string name(example.name);
        const Finished done =
            shell(scratch, "sluice new --example " + name + " && sluice run --reps 2 " + name + ".yaml");
        EXPECT_EQ(done.status, 0) << name;
        EXPECT_EQ(done.err, "") << name;
        EXPECT_THAT(done.out, HasSubstr("2 replications")) << name;
        EXPECT_THAT(done.out, Not(HasSubstr("grows without bound"))) << name;
    }
}

}  // namespace
}  // namespace sluice::test
