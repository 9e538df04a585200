#include "rig.h"
#include "script/functions.h"
#include "support/files.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sluice::test {
namespace {

using testing::HasSubstr;
using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

std::string shown(const Run& run, double value) {
    if (kind_of(value) != ValueKind::list) {
        return kind_of(value) == ValueKind::number ? fmt::format("{}", value) : run.describe(value);
    }
    std::string text;
    for (const double entry : run.values().list_of(value)) {
        text += (text.empty() ? "" : " ") + shown(run, entry);
    }
    return "[" + text + "]";
}

/// The script's value, or the message with which it is refused or fails.
std::string outcome(const std::string& script, Tick now = 0, const Use& use = {.item = true, .any_value = true}) {
    Rig rig;
    try {
        const Expr expr = rig.compile(script, use);
        return shown(rig.run, expr(rig.start(now)));
    } catch (const ModelError& error) {
        return std::string("refused ") + error.what();
    } catch (const RunError& error) {
        return "failed " + error.cause + " " + error.hint;
    }
}

void expect_values(Pairs cases, Tick now = 0) {
    for (const auto& [script, wanted] : cases) {
        EXPECT_EQ(outcome(script, now), wanted) << script;
    }
}

void expect_messages(const char* kind, Pairs cases, const Use& use = {.item = true}) {
    for (const auto& [script, wanted] : cases) {
        EXPECT_THAT(outcome(script, 0, use), AllOf(testing::StartsWith(kind), HasSubstr(wanted))) << script;
    }
}

TEST(Language, Calculates) {
    expect_values({
        {"1 + x * 3 - 8 / x", "3"},
        {"-x^2 + x^-1 + x^3^0", "-1.5"},
        {"[-7 % 3, 7 % -3, 7.5 % x, -x % 2, 9 % x]", "[2 -2 1.5 0 1]"},
        {"[90 s, 1.5 h, 2d, 0.1 h == 6]", "[1.5 90 2880 1]"},
        {"[1 < x < 3, 3 > x > 2, 1 <= x <= 2 < 1]", "[1 0 0]"},
        {"[x and 5, y or 0, not x, True, false]", "[1 0 0 1 0]"},
        {"y != 0 and xs[9] > 1", "0"},
        {"\"a\" if y else \"b\" if x else \"c\"", "b"},
        {"[round(2.5), round(-x - 0.5), floor(-0.5), ceil(0.2), abs(-x), sqrt(8 * x)]", "[3 -3 -1 1 2 4]"},
        {"[min(3, x, 5), max(xs), sum(xs), mean(xs), mean(x, 4), sum([])]", "[2 3 6 2 3 0]"},
        {"[exp(y), log(1 + y), sin(y), cos(pi), tanh(y)]", "[1 0 0 -1 0]"},
        {".inf", "inf"},
    });
}

TEST(Language, RunsStatements) {
    expect_values({
        {"let t = 0; for i in range(5) { t += i }; t", "10"},
        {"let t = []; for i in range(1, 0, -0.25) { t = append(t, i) }; t", "[1 0.75 0.5 0.25]"},
        {"for v in xs { if v >= x { return 10 * v } }; -1", "20"},
        {"for v in xs { xs = append(xs, v) }; xs", "[1 2 3 1 2 3]"},
        {"if y { 1 } else if x == 2 { 2 } else { 3 }", "2"},
        {"let t = 1; if x { let t = 5; y = t }; t + y", "6"},
        {"x *= 4; x -= 2; x /= 3; x", "2"},
        {"item.a = \"red\"; [item.a == \"red\", item.a == 1, has(item.a), item.id]", "[1 0 1 1]"},
        {"if y { item.b = 1 }; has(item.b)", "0"},
    });
}

TEST(Language, TreatsListsAsValues) {
    expect_values({
        {"[[1, 2], [3, x]][1][1]", "2"},
        {"let t = xs; t[0] = 9; xs[1] += 5; [t, xs]", "[[9 2 3] [1 7 3]]"},
        {"xs = repeat([0, y], 2); xs[1][0] = 4; xs", "[[0 0] [4 0]]"},
        {"item.r = xs; item.r[2] *= 2; xs[0] = 0; item.r", "[1 2 6]"},
        {"xs[0] = xs; xs[0][1] = 7; xs", "[[1 7 3] 2 3]"},
        {"[len(xs), contains(xs, 3), index_of(xs, x), index_of(xs, 9), xs == [1, 2, 3]]", "[3 1 1 -1 1]"},
        {"remove_at(range(4), x)", "[0 1 3]"},
    });
}

TEST(Language, ListsThatChangeReuseTheirMemory) {
    Rig rig;
    const Expr expr = rig.compile("let t = [[uniform(0, 1)], y]; item.r = t; xs = item.r; xs[0][0] += 1; 0");
    Frame frame = rig.start();
    for (int i = 0; i < 1000; ++i) {
        expr(frame);
        rig.run.discard(*frame.item);
        frame.item = &rig.run.items().make(0);
    }
    EXPECT_LT(index_of(rig.run.values().mutable_list()), 30U);
}

TEST(Language, LooksUp) {
    expect_values({
        {R"(lookup([["a", 1], [2, "two"], ["b", 3]], x))", "two"},
        {R"(lookup([["a", 1]], "z", default = x))", "2"},
        {R"(lookup([[5, 50], [0, x]], 4.9, between = "hold"))", "2"},
        {R"(let t = []; for k in [-1, 1, 9] { t = append(t, lookup([[0, 10], [4, 30]], k, between = "linear")) }; t)",
         "[10 15 30]"},
    });
}

TEST(Language, KeepsTimeExact) {
    expect_values({{"[now % 0.1, now >= 0.1 + 0.2, now > 0.3, floor(now / 0.1), now - 0.1, item.age <= 18 s]",
                    "[0 1 0 3 0.2 1]"}},
                  to_ticks(0.3));
    // Here a double is several ticks wide.
    const Tick late = to_ticks(3e7);
    expect_values({{"[now >= 3e7, now % 1 > 0.5, floor(now / 1) - 3e7]", "[0 1 -1]"}}, late - 1);
    for (const Tick extra : {1'000'003, 77'777'777, 123'456'789}) {
        expect_values({{"y = now; [now == y, now - y >= 0, now - y <= 0]", "[1 1 1]"}}, late + extra);
    }
}

TEST(Language, DrawsOnceWhereAValueIsUsedTwice) {
    // Were the middle drawn twice, it could pass both tests.
    expect_values({{"for i in range(200) { y += 1 <= bernoulli(0.5) <= 0 }; y", "0"},
                   {"xs = [0, 0, 0]; for i in range(200) { xs[choice([0, 1, 2])] += 1 }; sum(xs)", "200"}});
}

TEST(Language, FoldsConstants) {
    Rig rig;
    EXPECT_EQ(rig.compile("let t = 0; for i in [1, 2] { t += i * 1 h }; t / 2", {}).constant(), 90);
    EXPECT_EQ(rig.compile("x + 1", {}).constant(), std::nullopt);
}

TEST(Language, RefusesMistakesAtLoad) {
    expect_messages("refused", {
                                   {"x + xz", "1:5: error: nothing is named 'xz'"},
                                   {"item.rank = 1; item.rnak", "did you mean 'rank'"},
                                   {"item.n += 1; 0", "nothing sets the attribute 'n'"},
                                   {"item.age = 30; 0", "another name"},
                                   {"x + \"1\"", "expected a number but found the text"},
                                   {"xs > 1", "found a list"},
                                   {"[1, 2][2]", "no entry 2 among 2"},
                                   {"x[0] = 1; 0", "not a list"},
                                   {"now = 1; 0", "cannot be assigned"},
                                   {"x = 1", "to compare, write `==`"},
                                   {"x == 1; 0", "to assign, write `=`"},
                                   {"y = x\n- 1\n0", "nothing uses this value"},
                                   {"exponental(1)", "did you mean 'exponential'"},
                                   {"normal(1)", "lacks its 'sd'"},
                                   {"exponential(1, 2)", "too many"},
                                   {"exponential(rate = 2)", "no argument named 'rate'"},
                                   {"triangular(1, 5, 3)", "low <= mode <= high"},
                                   {"choice([1, 2], [1])", "2 values but 1 weights"},
                                   {"record(wait, 1); 0", "record(\"wait\""},
                                   {"1 + record(\"a\", 1)", "gives no value"},
                                   {"msg[0]", "on_message"},
                                   {"now >= 2024-03-01", "run.start"},
                                   {"repeat(0, 1e9)[0]", "at most"},
                               });
    expect_messages("refused", {{"item.id", "no item here"}}, {});
}

TEST(Language, LimitsWhatIsWatched) {
    expect_messages("refused",
                    {
                        {"bernoulli(0.5)", "cannot use a random draw"},
                        {"x = 1", "cannot assign"},
                        {"xs[0] = 1; 1", "cannot use an assignment"},
                        {"record(\"a\", 1); 1", "cannot use record()"},
                        {"now == 5", "continuous"},
                        {"let t = item.age % 3; t != 1", "continuous"},
                    },
                    {.item = true, .watched = true});
    EXPECT_EQ(outcome("let n = 0; for v in xs { n += v }; floor(now) == 0 and n == 6", 0, {.watched = true}), "1");
}

TEST(Language, FailsOnMistakesThatOnlyARunShows) {
    expect_messages("failed", {
                                  {"if y { item.a = 1 }; item.a + 1", "'a' of item 1 is not set (script:1:27)"},
                                  {"if y { item.a = 1 }; item.a == 1", "not set"},
                                  {"item.a = \"red\"; item.a * 2", "found the text \"red\""},
                                  {"item.a = \"red\"; item.a", "found the text"},
                                  {"item.a = \"red\"; 1 if item.a else 0", "expected a condition"},
                                  {"xs[x + 1]", "no entry 3 among 3"},
                                  {"xs[x / 4]", "whole number"},
                                  {"exponential(-x)", "exponential(-2) cannot be drawn"},
                                  {"uniform(0, y / y)", "cannot be drawn"},
                                  {"normal(0, 1, min = x, max = y)", "hardly ever"},
                                  {"choice([1, 2], [y, y])", "add up"},
                                  {"lookup([[1, 1]], x)", "no row for 2"},
                                  {"if y { return 1 }; if y { 2 }", "no value"},
                                  {"for i in range(inf) { y = 0 }; 0", "loops have turned"},
                                  {"for i in range(99) { xs = [xs] }; 0", "nests more than"},
                              });
}

TEST(Language, ChecksOnlyTheNamesInAPartThatNeverRuns) {
    expect_values({{"[1][5] + exponential(-1) if 1 > 2 else 7", "7"}});
    expect_messages("refused", {{"nonsense if 1 > 2 else 7", "nonsense"}});
}

TEST(Language, CompilesTheLongestChain) {
    std::string script = "x";
    for (int i = 0; i < 990; ++i) {
        script += "+x";
    }
    EXPECT_EQ(outcome(script), "1982");
}

TEST(Language, ManualListsEveryFunction) {
    const std::string manual = read_text(SLUICE_SOURCE_DIR "/docs/scripts.md");
    std::string missing;
    for (const Function& function : script_functions()) {
        const std::string row = fmt::format("| `{}` | {} |\n", function.signature(), function.help);
        missing += manual.find(row) == std::string::npos ? row : "";
    }
    EXPECT_TRUE(missing.empty()) << missing;
}

}  // namespace
}  // namespace sluice::test
