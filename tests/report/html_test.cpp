#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/experiment_report.h>
#include <sluice/random.h>

#include <set>

#include "report/html/flow_layout.h"
#include "support/models.h"

namespace sluice::test {
namespace {

const std::string charted_shop = R"(
name: <script>alert("&")</script>
parameters: {places: 1, word: a}
run: {until: 100, replications: 40}
elements:
  door: {type: source, rate: 0.8, on_create: 'record("<i>size", 3)'}
  line: {type: queue}
  desk: {type: server, capacity: places, time: exponential(1)}
  done: {type: sink}
connect: [door -> line -> desk -> done]
watch: [done.entered]
)";

template <class... Parts>
std::string page_of(const Parts&... parts) {
    std::string text;
    write_html(parts..., [&](std::string_view piece) { text += piece; });
    for (const char* unwanted : {"<script", "<i>", "src=", "href=", "nan", "inf\""})
        EXPECT_EQ(text.find(unwanted), std::string::npos) << unwanted;
    EXPECT_TRUE(text.ends_with("</html>\n"));
    return text;
}

TEST(Charts, HoldEveryObservationAndTheTrueBand) {
    const auto model = load_text(charted_shop);
    const Outcome outcome = replicate(*model, {.threads = 3, .charts = true});
    ASSERT_EQ(outcome.histograms.at(0).name, "done.flow_time");
    int64_t observations = 0;
    for (const Tally::Bin& bin : outcome.histograms[0].bins) observations += bin.count;
    const Estimate entered = *outcome.find("done.entered");
    EXPECT_NEAR(observations, 40 * entered.mean, 1e-6);

    ASSERT_EQ(outcome.curves.size(), 1);
    const Outcome::Curve::Band last = outcome.curves[0].band.back();
    EXPECT_NEAR(last.mean, entered.mean, 1e-9);
    EXPECT_TRUE(last.time == 100 && last.low < last.mean - 5 && last.high > last.mean + 5);
    EXPECT_EQ(replicate(*model).find("line.stay.mean")->mean, outcome.find("line.stay.mean")->mean);

    std::set<std::string> kinds;
    for (const Chart& chart : charts_of(*model, outcome)) kinds.insert(chart.kind);
    EXPECT_THAT(kinds, testing::UnorderedElementsAre("flow", "states", "waiting", "histogram", "curve"));
    EXPECT_EQ(page_of(*model, outcome), page_of(*model, replicate(*model, {.threads = 1, .charts = true})));
}

TEST(Html, EachKindStandsAloneKeepsTextAsTextAndSaysHowToRepeatIt) {
    const auto model = load_text(charted_shop, {.parameters = {{"word", "\"it's <i>\""}}});
    const ReplicateOptions options{.seed = 9, .replications = 3, .charts = true};
    EXPECT_THAT(page_of(*model, replicate(*model, options)), testing::HasSubstr("--reps 3 --seed 9"));
    EXPECT_THAT(page_of(*model, sweep(*model, {.vary = {"places=1,2,-1"}, .minimize = "line.stay.mean"}, options)),
                testing::HasSubstr("places=2 has the lowest line.stay.mean"));
    EXPECT_THAT(page_of(*model, optimize(*model, {.vary = {"places=1..2:1"}, .minimize = "line.stay.mean"}, options)),
                testing::HasSubstr("sluice optimize model.yaml"));
    EXPECT_THAT(page_of(fit_distributions(std::vector<double>(20, 4.0))), testing::HasSubstr("never varies"));
    EXPECT_THAT(page_of(fit_arrivals(*Table::parse("<i>\n1\n2\n7\n", "log.csv"))), testing::HasSubstr("<svg"));
}

TEST(FlowLayout, LinksStepOneColumnAtATimeAndNoCellsOverlap) {
    Stream stream(1, 1, 1);
    for (int round = 0; round < 50; ++round) {
        const size_t nodes = 2 + stream.below(12);
        std::vector<std::pair<size_t, size_t>> links(1 + stream.below(20));
        for (auto& [from, to] : links) {
            from = stream.below(nodes);
            to = (from + 1 + stream.below(nodes - 1)) % nodes;
        }
        const html::FlowLayout layout(nodes, links);
        for (const auto& route : layout.routes) {
            for (size_t i = 1; i < route.cells.size(); ++i)
                EXPECT_EQ(layout.cells[route.cells[i]].column, layout.cells[route.cells[i - 1]].column + 1);
        }
        for (size_t one = 0; one < nodes; ++one) {
            for (size_t other = 0; other < one; ++other) {
                const bool same_column = layout.cells[one].column == layout.cells[other].column;
                EXPECT_TRUE(!same_column || std::abs(layout.cells[one].y - layout.cells[other].y) > 0.99);
            }
        }
    }
}

}  // namespace
}  // namespace sluice::test
