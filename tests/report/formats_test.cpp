#include <gmock/gmock.h>
#include <sluice/report.h>

#include "report/csv.h"
#include "support/files.h"
#include "support/models.h"

namespace sluice::test {
namespace {

TextSink into(std::string& text) {
    return [&text](std::string_view piece) { text += piece; };
}

const std::string dated_model = R"(
name: "A \"quoted\" name\twith ü"
time_unit: h
run: {start: 2024-02-28, until: 48}
elements:
  door: {type: source, times: [0.1, 36.5]}
  done: {type: sink, on_enter: 'record("=1+1", -item.id / 4)'}
connect: [door -> done]
outputs: {endless: inf}
)";

TEST(Csv, RecordsHaveDatesAndNoFormulas) {
    const auto model = load_text(dated_model);
    std::string text;
    replicate(*model, {.on_records = records_csv(*model, into(text))});
    EXPECT_EQ(text,
              "replication,time,name,value,date\n"
              "1,0.1,'=1+1,-0.25,2024-02-28T00:06:00\n"
              "1,36.5,'=1+1,-0.5,2024-02-29T12:30:00\n");
}

TEST(Csv, TheTraceListsEachMoment) {
    const auto model = load_text(R"(
elements:
  door: {type: source, times: [1, 2], when_blocked: drop}
  desk: {type: server, time: 2}
  done: {type: sink}
connect: [door -> desk -> done]
)");
    std::string text;
    replicate(*model, {.on_trace = trace_csv(*model, into(text))});
    EXPECT_THAT(text, testing::StartsWith("replication,time,element,event,item\n1,1,door,created,1\n"));
    for (const char* row :
         {"1,1,desk,started,1\n", "1,2,door,refused,2\n", "1,3,desk,left,1\n", "1,3,done,entered,1\n"}) {
        EXPECT_THAT(text, testing::HasSubstr(row));
    }
}

TEST(Csv, TextStaysText) {
    const std::pair<const char*, const char*> cases[] = {
        {"plain", "plain"},   {"", ""},
        {"a,b", "\"a,b\""},   {"6\" pipe", "\"6\"\" pipe\""},
        {"@SUM", "'@SUM"},    {" -2+3", "' -2+3"},
        {"a;=1", "\"a;=1\""}, {"\t+1", "\"'\t+1\""},
    };
    for (const auto& [given, written] : cases) {
        std::string text;
        const TextSink sink = into(text);
        TextBuffer out(sink);
        put_csv_text(out, given);
        out.flush();
        EXPECT_EQ(text, written);
    }
}

TEST(Json, EscapesTextAndWritesNullForWhatIsUndefined) {
    const Ran ran = run_text(dated_model, {.only = {"done.entered", "endless"}});
    std::string text;
    write_json(*ran.model, ran.outcome, into(text));
    EXPECT_EQ(text, R"({
  "model": "A \"quoted\" name\twith ü",
  "seed": 1,
  "replications": 1,
  "results": {
    "done.entered": {"mean": 2, "half_width": null},
    "endless": {"mean": null, "half_width": null}
  }
}
)");
}

TEST(Reference, ThePageIsCurrent) {
    EXPECT_TRUE(read_text(SLUICE_SOURCE_DIR "/docs/elements.md") == element_reference())
        << "run: build/sluice schema --markdown > docs/elements.md";
}

}  // namespace
}  // namespace sluice::test
