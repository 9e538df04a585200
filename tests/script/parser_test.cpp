#include "script/syntax.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

namespace sluice {
namespace {

/// The tree in prefix form, so that a test shows how a script groups.
std::string shape(const Syntax& node) {
    static constexpr std::array labels{"",      "",      "",    "",    "list", "",      ".", "at",
                                       "",      "named", "neg", "not", "",     "chain", "",  "choose",
                                       "block", "set",   "let", "if",  "for",  "return"};
    if (node.kind == Syntax::Kind::duration) {
        return fmt::format("{}s", node.number * node.unit_seconds);
    }
    if (node.kind < Syntax::Kind::list || node.kind == Syntax::Kind::name) {
        return describe(node);
    }
    std::string text = fmt::format("({}{}{}", labels.at(static_cast<size_t>(node.kind)), spelling(node.op), node.text);
    for (const Syntax& child : node.children) {
        text += " " + shape(child);
    }
    return text + ")";
}

std::string shape(std::string_view script) { return shape(parse_script(script)); }

std::string mistake(std::string_view script) {
    try {
        parse_script(script);
    } catch (const ScriptError& error) {
        return fmt::format("{}: {}; {}", error.offset, error.what(), error.fix);
    }
    return "accepted";
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) {
        all += text;
    }
    return all;
}

TEST(Parser, GroupsOperators) {
    EXPECT_EQ(shape("1 + 2 * 3 - 4 % 5"), "(- (+ 1 (* 2 3)) (% 4 5))");
    EXPECT_EQ(shape("-2^3^-x"), "(neg (^ 2 (^ 3 (neg x))))");
    EXPECT_EQ(shape("not a == b or c and d"), "(or (not (== a b)) (and c d))");
    EXPECT_EQ(shape("8 <= x < 17"), "(chain 8 (<= x) (< 17))");
    EXPECT_EQ(shape("a if b else c if d else e"), "(choose b a (choose d c e))");
}

TEST(Parser, ReadsLiterals) {
    EXPECT_EQ(shape("[90 s, 1.5 h, 2h, 2d, 1 min, .5, 2.7e6, true, inf]"),
              "(list 90s 5400s 7200s 172800s 60s 0.5 2700000 1 inf)");
    EXPECT_EQ(shape(R"(['a#b', "say \"x\"", [[]],])"), R"((list "a#b" "say "x"" (list (list))))");
}

TEST(Parser, ReadsChainsAndCalls) {
    EXPECT_EQ(shape("cell[i].line.in"), "(.in (.line (at cell i)))");
    EXPECT_EQ(shape("message(x, 2,\n delay = 3)"), "(message x 2 (nameddelay 3))");
}

TEST(Parser, ReadsStatements) {
    EXPECT_EQ(shape("let t = 1 # why\r\n\nx[0] += t;; return"), "(block (lett 1) (set+ (at x 0) t) (return))");
    EXPECT_EQ(shape("if a { 1 }\nelse if b { 2 } else { 3 }"), "(if a (block 1) (if b (block 2) (block 3)))");
    EXPECT_EQ(shape("for i in range(3) { x = i } y"), "(block (fori (range 3) (block (set x i))) y)");
    EXPECT_EQ(shape("x = 1\nif a { }"), "(block (set x 1) (if a (block)))");
    EXPECT_EQ(shape("a +\n b > 1\n and c\n or d"), "(or (and (> (+ a b) 1) c) d)");
}

TEST(Parser, TranslatesHabitsFromOtherLanguages) {
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {"a && b", "2: scripts have no `&&`; write `and`"},
        {"2 ** 3", "write `^`"},
        {"if x = 1 { }", "write `==`"},
        {"a + 1 = 2", "write `==`"},
        {"!a", "write `not`"},
        {"a ? b : c", "a if condition else b"},
        {"for i in 0..3 { }", "range(first, end)"},
        {"while x { }", "for i in range"},
        {"3 hours", "s, min, h and d"},
        {"1 h 30 min", "1 h + 30 min"},
        {"x = 1 y = 2", "s, min, h and d"},
        {"x = a y = 2", "split statements with `;`"},
        {"line.stop()", "stop(line)"},
        {"record(\xE2\x80\x9Cx\xE2\x80\x9D, 1)", "plain quotes"},
        {"record(\"x, 1)", "7: this text is never closed"},
        {"(1 + 2", "expected `)` but found the end of the script"},
    };
    for (const auto& [script, wanted] : cases) {
        EXPECT_NE(mistake(script).find(wanted), std::string::npos) << script << " gave " << mistake(script);
    }
}

TEST(Parser, RefusesWhatWouldOverflowTheStack) {
    for (const char* piece : {"(", "[", "-", "not ", "f(", "2^", "if a {", "1 if a else ", "if a {} else "}) {
        EXPECT_NE(mistake(repeated(piece, 2000) + "1").find("nests more than"), std::string::npos) << piece;
    }
    for (const char* piece : {"+a", " and a", ".a", "[0]"}) {
        EXPECT_NE(mistake("a" + repeated(piece, 2000)).find("chained"), std::string::npos) << piece;
    }
    EXPECT_EQ(mistake("a" + repeated("+a", 900)), "accepted");
}

TEST(Parser, PlacesEveryMistakeInsideTheScript) {
    const std::array pieces{"a", "1",  "2 h", "(",  ")",  "[",    "]",      "{",     "}",     ",",    ";", "\n", ".",
                            "=", "+=", "<",   "\"", "\\", " if ", " else ", " for ", " let ", " in ", "-", "^",  "#"};
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
        std::string script;
        for (auto n = random() % 9; n > 0; --n) {
            script += pieces.at(random() % pieces.size());
        }
        try {
            parse_script(script);
        } catch (const ScriptError& error) {
            EXPECT_LE(error.offset, script.size()) << script;
        }
    }
}

}  // namespace
}  // namespace sluice
