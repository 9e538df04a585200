#include <gmock/gmock.h>

#include "support/models.h"

namespace sluice {
namespace {

using testing::HasSubstr;

constexpr std::string_view sound_model = R"(sluice: 1
parameters: {desks: 2}
variables: {served: 0}
profiles:
  open: {steps: [[0, 1], [8, 0]], repeat: 10}
run: {until: 100}
components:
  booth:
    parameters: {work: 1}
    elements:
      clerk: {type: server, time: work}
    ports: {in: clerk, out: clerk}
elements:
  door: {type: source, rate: open, on_create: item.size = 1}
  line: {type: queue, order: fifo}
  desk: {type: server, capacity: desks, time: item.size, on_exit: served += 1}
  till: {type: booth, count: 3, work: 2}
  done: {type: sink}
connect:
  - door -> line -> desk
  - {from: desk, to: done, when: served > 3}
  - desk -> till -> done
actions:
  - {at: 5, do: served = 0}
outputs:
  each: served / desks
)";

struct Slip {
    std::string_view right;
    std::string_view wrong;
    std::string_view expected;
};

std::string with_slip(std::string yaml, const Slip& slip) {
    return yaml.replace(yaml.find(slip.right), slip.right.size(), slip.wrong);
}

std::vector<Diagnostic> mistakes_in(const std::string& yaml, const LoadOptions& options = {}) {
    try {
        return Model::load(Document::parse(yaml, "m.yaml"), options)->warnings();
    } catch (const ModelError& error) {
        return error.diagnostics();
    }
}

std::string text_of(const std::vector<Diagnostic>& mistakes) { return ModelError(mistakes).what(); }

TEST(Mistakes, EachGivesOneMessageAndNoFalseOnes) {
    ASSERT_EQ(text_of(mistakes_in(std::string(sound_model))), "");
    const std::vector<Slip> slips = {
        {"sluice: 1\n", "", "needs 'sluice'"},
        {"sluice: 1", "sluice: 2", "version 1"},
        {"sluice: 1", "sluice: 1\ntime_unit: mins", "did you mean 'min'"},
        {"variables:", "varaibles:", "did you mean 'variables'"},
        {"connect:", "conect:", "did you mean 'connect'"},
        {"until: 100", "untill: 100", "did you mean 'until'"},
        {"until: 100", "until: -1", "negative"},
        {"until: 100", "until: 2e9", "10^9"},
        {"until: 100", "until: 2024-03-01", "run.start"},
        {"until: 100", "start: 2023-01-01, until: 2023-02-30", "not a date"},
        {"until: 100", "start: 2023-01-01, until: 2022-01-01", "before run.start"},
        {"until: 100", "until: 100, warmup: 200", "warm-up"},
        {"until: 100", "until: 100, replications: 2.5", "whole number"},
        {"until: 100", "until: 100, dt: 0", "'dt'"},
        {"until: 100", "seed: 3", "never end"},
        {"{until: 100}", "100", "must be a map"},
        {"desks: 2", "desks: desks + 1", "depends on itself"},
        {"desks: 2", "desks: 2 +", "m.yaml:2:"},
        {"served: 0", "served: ", "value is missing"},
        {"served: 0", "served: 0, desks: 1", "also declared on line 2"},
        {"served: 0", "served: 0, now: 1", "meaning of its own"},
        {"[8, 0]", "[0, 0]", "not later"},
        {"repeat: 10", "repeat: 8", "before 'repeat'"},
        {"steps:", "stpes:", "did you mean 'steps'"},
        {"steps: [[0, 1], [8, 0]], repeat: 10", "weekly: {mon-fry: 1}", "days"},
        {"steps: [[0, 1], [8, 0]], repeat: 10", "yearly: {jan: 1}", "run.start"},
        {"type: source", "type: sauce", "source"},
        {"type: queue", "typ: queue", "did you mean 'type'"},
        {"{type: sink}", "sink", "{type: sink}"},
        {"rate: open", "rat: open", "did you mean 'rate'"},
        {"rate: open", "frequency: open", "use one of"},
        {"rate: open, on_create: item.size = 1", "arrivals: none.csv", "m.yaml:14:34: error: cannot read 'none.csv'"},
        {"on_create", "when_made", "when_made"},
        {"order: fifo", "order: fifi", "did you mean 'fifo'"},
        {"order: fifo", "order: ", "no value"},
        {"capacity: desks", "capacity: deks", "did you mean 'desk"},
        {"time: item.size", "time: max(1, item.size)", "comma"},
        {"time: item.size", "time: -1", "negative"},
        {"time: work", "tim: work", "did you mean 'time'"},
        {"time: work", "time: wrk", "did you mean 'work'"},
        {"work: 2", "wrok: 2", "did you mean 'work'"},
        {"{work: 1}", "{work: 1, size: null}", "needs 'size'"},
        {"type: server, time: work", "type: booth", "contains itself"},
        {"in: clerk", "in: clark", "did you mean 'clerk'"},
        {"in: clerk, ", "", "no port 'in'"},
        {"count: 3", "count: 1.5", "whole number"},
        {"count: 3", "count: 1e12", "limit"},
        {"-> line ->", "-> lien ->", "m.yaml:20:13: error: there is no element 'lien'"},
        {"door -> line", "door.ot -> line", "did you mean 'out'"},
        {"door -> line", "door - line", "->"},
        {"till -> done", "till -> done -> line", "no output"},
        {"till -> done", "till -> till -> done", "both ends are arrays"},
        {"till -> done", "till[3] -> done", "no member 3"},
        {"till -> done", "till -> done[0]", "not an array"},
        {"till -> done", "till -> served", "not an element"},
        {", when: served > 3", "", "m.yaml:22:13: error: no item can go"},
        {"when:", "wen:", "did you mean 'when'"},
        {"served > 3", "servd > 3", "did you mean 'served'"},
        {"to: done", "too: done", "did you mean 'to'"},
        {"at: 5, ", "", "when it runs"},
        {"at: 5", "every: 0", "more than 0"},
        {"each:", "done.entered:", "name of an output"},
    };
    for (const Slip& slip : slips) {
        const std::vector<Diagnostic> found = mistakes_in(with_slip(std::string(sound_model), slip));
        EXPECT_EQ(found.size(), 1U) << slip.wrong << "\n" << text_of(found);
        EXPECT_THAT(text_of(found), HasSubstr(slip.expected)) << slip.wrong;
    }
}

TEST(Mistakes, AreAllReportedAtOnceInTheOrderOfTheFile) {
    std::string yaml(sound_model);
    for (const Slip& slip : std::vector<Slip>{{"served / desks", "served / dsks", ""},
                                              {"-> line ->", "-> lien ->", ""},
                                              {"capacity", "capacty", ""},
                                              {"[8, 0]", "[8]", ""}}) {
        yaml = with_slip(yaml, slip);
    }
    std::vector<uint32_t> lines;
    for (const Diagnostic& mistake : mistakes_in(yaml)) {
        lines.push_back(mistake.place.line);
    }
    EXPECT_THAT(lines, testing::ElementsAre(5, 16, 20, 26));
}

TEST(Mistakes, NestedCountsAreRefusedBeforeTheyAreMade) {
    EXPECT_THAT(test::error_of(R"(
components:
  row: {elements: {place: {type: queue, count: 1000}}}
  floor: {elements: {rows: {type: row, count: 1000}}}
elements:
  tower: {type: floor, count: 1000}
)"),
                testing::AllOf(HasSubstr("model.yaml:3:"), HasSubstr("limit")));
}

TEST(Mistakes, OfTheCallerNameTheValue) {
    const std::string yaml(sound_model);
    EXPECT_THAT(text_of(mistakes_in(yaml, {{{"deks", "3"}}, {}})), HasSubstr("did you mean 'desks'"));
    EXPECT_THAT(text_of(mistakes_in(yaml, {{{"desks", "many"}}, {}})), HasSubstr("cannot be set to 'many'"));
    EXPECT_THAT(text_of(mistakes_in(yaml, {{}, "soon"})), HasSubstr("cannot be 'soon'"));
}

// Whatever is cut out, the model loads or is refused with a ModelError.
TEST(Mistakes, NeverCrashTheLoader) {
    size_t refused = 0;
    for (size_t at = 0; at < sound_model.size(); at += 2) {
        refused += mistakes_in(std::string(sound_model).erase(at, 1 + (at % 7))).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, sound_model.size() / 4);
}

}  // namespace
}  // namespace sluice
