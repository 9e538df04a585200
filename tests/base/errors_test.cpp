#include <gmock/gmock.h>
#include <sluice/errors.h>
#include <sluice/limits.h>

namespace sluice {
namespace {

TEST(Diagnostics, RendersLikeACompilerInTheOrderOfTheFile) {
    Diagnostics diagnostics("m.yaml", "first\nline: {capacty: 5}\n");
    diagnostics.error({2, 8}, "unknown key", "did you mean 'capacity'?");
    diagnostics.error({2, 8}, "unknown key", "did you mean 'capacity'?");
    diagnostics.warning({1, 1}, "odd", "", 2);
    EXPECT_STREQ(ModelError(diagnostics.sorted()).what(),
                 "m.yaml:1:1: warning: odd\n"
                 "    1 | first\n"
                 "      | ^~\n"
                 "m.yaml:2:8: error: unknown key\n"
                 "    2 | line: {capacty: 5}\n"
                 "      |        ^~~~~~~\n"
                 "  did you mean 'capacity'?");
}

TEST(Diagnostics, OnlyErrorsThrowAndTheirNumberIsCapped) {
    Diagnostics diagnostics("m.yaml", "");
    diagnostics.warning({1, 1}, "odd");
    EXPECT_NO_THROW(diagnostics.throw_if_errors());
    for (uint32_t line = 1; line < 1000; ++line) {
        diagnostics.error({line, 1}, "bad");
    }
    EXPECT_THROW(diagnostics.throw_if_errors(), ModelError);
    EXPECT_EQ(diagnostics.sorted().size(), limits::diagnostics + 2);
}

TEST(RunError, GivesTimeInPlainDecimals) {
    RunError error("deadlock");
    error.time = 25'000'000.1;
    error.elements = {"lathe", "drill"};
    error.replication = 2;
    error.seed = 7;
    EXPECT_STREQ(
        error.what(),
        "error: the run failed at time 25000000.1: deadlock\n  elements: lathe, drill\n  replication 2, seed 7");
}

TEST(DidYouMean, SuggestsOnlyWhatIsNear) {
    EXPECT_EQ(did_you_mean("capacty", {"time", "capacity"}), "did you mean 'capacity'?");
    EXPECT_EQ(did_you_mean("tmie", {"time", "type"}), "did you mean 'time'?");
    EXPECT_EQ(did_you_mean("QUEUE", {"queue"}), "did you mean 'queue'?");
    EXPECT_EQ(did_you_mean("colour", {"time", "capacity"}), "");
    EXPECT_EQ(did_you_mean("x", {"y"}), "");
}

}  // namespace
}  // namespace sluice
