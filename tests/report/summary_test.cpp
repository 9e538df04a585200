#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sluice/report.h>

#include <algorithm>

#include "report/text_table.h"
#include "support/models.h"

namespace sluice::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string summary_of(const std::string& yaml, const ReplicateOptions& options = {.keep = summary_needs}) {
    const Ran ran = run_text(yaml, options);
    std::string text;
    write_summary(*ran.model, ran.outcome, [&](std::string_view piece) { text += piece; });
    return text;
}

std::string loaded_queue(double load, const std::string& capacity = "inf", int warmup = 0) {
    return fmt::format(R"(
run: {{until: 2000, warmup: {}}}
elements:
  door: {{type: source, rate: {}, when_blocked: drop}}
  line: {{type: queue, capacity: {}}}
  desk: {{type: server, time: exponential(1)}}
  done: {{type: sink}}
connect: [door -> line -> desk -> done]
)",
                       warmup, load, capacity);
}

TEST(Summary, LeadsWithThroughputFlowTimeLossesAndTheBottleneck) {
    // `slow` takes the arrivals at odd times and finishes at 3, 5, … 99.
    const std::string text = summary_of(R"(
name: Two desks
run: {until: 100}
elements:
  door: {type: source, interarrival: 1, when_blocked: drop}
  slow: {type: server, time: 2}
  fast: {type: server, time: 0.5}
  done: {type: sink}
connect: [door -> slow -> fast -> done]
outputs: {twice: 2 * done.entered}
)");
    EXPECT_THAT(text, testing::StartsWith("Two desks: 1 replication of 100 s, seed 1\n\n"
                                          "Throughput   0.49 per s into done, 49 in all\n"
                                          "Flow time    2.5 s to done, 95% within 2.5\n"
                                          "Losses       50 refused at door, 50% of arrivals\n"
                                          "Bottleneck   slow, busy 99%\n"));
    EXPECT_THAT(text, HasSubstr("twice   98\n"));
}

TEST(Summary, SaysWhenAQueueGrowsWithoutBound) {
    EXPECT_THAT(summary_of(loaded_queue(1.1)), HasSubstr("grows without bound"));
    EXPECT_THAT(summary_of(loaded_queue(1.5, "inf", 1500)), HasSubstr("grows without bound"));
    EXPECT_THAT(summary_of(loaded_queue(0.93)), Not(HasSubstr("grow")));
    EXPECT_THAT(summary_of(loaded_queue(1.1, "500")), Not(HasSubstr("grow")));
}

TEST(Summary, NeedsOnlyWhatItAsksFor) {
    EXPECT_EQ(summary_of(loaded_queue(1.1)), summary_of(loaded_queue(1.1), {}));
    EXPECT_EQ(summary_of(loaded_queue(0.9, "2")), summary_of(loaded_queue(0.9, "2"), {}));
}

TEST(Summary, FitsAScreenHoweverLargeTheModel) {
    std::string elements;
    std::string connections;
    std::string outputs;
    for (int i = 0; i < 100; ++i) {
        elements += fmt::format(
            "  a{0}: {{type: source, rate: 1}}\n  q{0}: {{type: queue, patience: 1}}\n"
            "  s{0}: {{type: server, time: {1}}}\n  z{0}: {{type: sink}}\n",
            i, i == 57 ? 30 : 0.5);
        connections += fmt::format("  - a{0} -> q{0} -> s{0} -> z{0}\n", i);
        outputs += fmt::format("  o{0}: z{0}.entered\n", i);
    }
    const std::string text =
        summary_of("run: {until: 40}\nelements:\n" + elements + "connect:\n" + connections + "outputs:\n" + outputs);
    EXPECT_LE(std::ranges::count(text, '\n'), 40);
    EXPECT_THAT(text, HasSubstr("Bottleneck   s57,"));
}

TEST(Summary, ShowsPeaksAndLeavesOutBalances) {
    const std::string text = summary_of(R"yaml(
run: {until: 10}
elements:
  spring: {type: stepper, step: 1, outputs: [q], on_step: "send(q, 3)"}
  reach: {type: lag, step: 1, lag: 2}
connect: [spring -> reach]
)yaml");
    EXPECT_THAT(text, HasSubstr("reach.peak"));
    EXPECT_THAT(text, Not(HasSubstr("balance")));
}

TEST(TextTable, RoundsTheMeanToItsInterval) {
    EXPECT_EQ(format_estimate(Estimate{4.01234, 0.2718}), "4.01 ± 0.27");
    EXPECT_EQ(format_estimate(Estimate{12345.6, 271.8}), "12346 ± 272");
    EXPECT_EQ(format_estimate(Estimate{1200, 0}), "1200");
    EXPECT_EQ(format_estimate(Estimate{1.0 / 3, NAN}), "0.333333");
    EXPECT_EQ(format_estimate(Estimate{0, 0}), "0");
    EXPECT_EQ(format_estimate(Estimate{INFINITY, NAN}), "inf");
    EXPECT_EQ(format_estimate(Estimate{NAN, NAN}), "-");
    EXPECT_EQ(format_share(Estimate{0.9123, 0.0131}), "91.2% ± 1.3");
    EXPECT_EQ(shorten("Größenänderung", 8), "Grö…rung");
}

}  // namespace
}  // namespace sluice::test
