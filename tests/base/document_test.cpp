#include <gmock/gmock.h>
#include <sluice/document.h>

namespace sluice {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Every complaint about the text, whether or not it stopped the parser.
std::vector<Diagnostic> complaints(const std::string& yaml) {
    try {
        return Document::parse(yaml, "m.yaml")->diagnostics().sorted();
    } catch (const ModelError& error) {
        return error.diagnostics();
    }
}

std::string only_complaint(const std::string& yaml) {
    const std::vector<Diagnostic> found = complaints(yaml);
    EXPECT_EQ(found.size(), 1U) << ModelError(found).what();
    return found.empty() ? "" : found.front().render();
}

TEST(Document, ReadsEveryKindOfNode) {
    const auto document = Document::parse(
        "\xEF\xBB\xBF"
        "a: 1\r\nb: [x, 'y z']\r\nc: {d: ~}\r\ne: 'null'\r\n");
    const Node& root = document->root();
    EXPECT_EQ(root.find("a")->text(), "1");
    EXPECT_EQ(root.find("b")->items()[1].text(), "y z");
    EXPECT_TRUE(root.find("b")->items()[1].quoted());
    EXPECT_TRUE(root.find("c")->find("d")->is_null());
    EXPECT_TRUE(root.find("e")->is_scalar());
    EXPECT_EQ(root.find("z"), nullptr);
    EXPECT_EQ(root.find("b")->items()[1].place(), (Place{2, 8}));
    EXPECT_TRUE(Document::parse("")->root().is_null());
}

TEST(Document, FindsThePlaceOfACharacterInAnyStyleOfScalar) {
    const std::vector<std::pair<std::string, Place>> samples = {
        {"a: x + Q", {1, 8}},
        {"é: é + Q", {1, 8}},
        {"a: \"x + Q\"", {1, 9}},
        {"a: 'it''s Q'", {1, 11}},
        {"a: \"f(\\\"x\\\")\\n Q\"", {1, 16}},
        {"a: x +\n   y + Q", {2, 8}},
        {"a: |  # note\n  x = 1\n\n    y = Q\n", {4, 9}},
        {"a: >\r\n  x +\r\n  Q\r\n", {3, 3}},
        {"a: &name x + Q", {1, 14}},
        {"a: &name 'x + Q'", {1, 15}},
    };
    for (const auto& [yaml, place] : samples) {
        const auto document = Document::parse(yaml);
        const Node& value = document->root().entries()[0].value;
        const Place found = value.place_at(value.text().find('Q'));
        EXPECT_EQ(std::pair(found.line, found.column), std::pair(place.line, place.column)) << yaml;
    }
}

TEST(Document, AliasesShareAndOwnKeysWinOverMergedOnes) {
    const auto document = Document::parse("a: &base {x: 1, y: 2}\nb: *base\nc: {<<: *base, x: 3}");
    const Node& root = document->root();
    EXPECT_EQ(root.find("a")->entries().data(), root.find("b")->entries().data());
    EXPECT_EQ(root.find("c")->entries().size(), 2U);
    EXPECT_EQ(root.find("c")->find("x")->text(), "3");
    EXPECT_EQ(root.find("c")->find("y")->text(), "2");
}

TEST(Document, ReportsRepeatedKeysInSmallAndLargeMaps) {
    EXPECT_THAT(only_complaint("a: 1\nb: 2\na: 3"), AllOf(HasSubstr("m.yaml:3:1"), HasSubstr("line 1")));
    std::string large;
    for (int i = 0; i < 100; ++i) {
        large += "k" + std::to_string(i) + ": 0\n";
    }
    EXPECT_THAT(only_complaint(large + "k7: 1"), AllOf(HasSubstr("m.yaml:101:1"), HasSubstr("line 8")));
}

TEST(Document, MendsAnExpressionCutAtItsComma) {
    const std::string yaml = "a: {time: max(1, min(2, 3)), capacity: 2}";
    EXPECT_THAT(only_complaint(yaml),
                AllOf(HasSubstr("m.yaml:1:11"), HasSubstr("comma"), HasSubstr("quotes: \"max(1, min(2, 3))\"")));
    const auto document = Document::parse(yaml);
    EXPECT_EQ(document->root().find("a")->entries().size(), 2U);
    EXPECT_EQ(document->root().find("a")->find("capacity")->text(), "2");
}

TEST(Document, ExplainsTheUsualStumbles) {
    const std::vector<std::pair<std::string, std::string>> samples = {
        {"a: {do: stop(x, \"jam\")}", "'stop(x, \"jam\")'"},
        {"a: {time: choice([1, 2], [3, 4])}", "\"choice([1, 2], [3, 4])\""},
        {"a: {to: cell[3]}", "\"cell[3]\""},
        {"a: [uniform(1, 2), 3]", "comma"},
        {"a: {type:queue}", "type: queue"},
        {"a: x ? 1 : 2", "\"x ? 1 : 2\""},
        {"a: [1, 2][i]", "\"[1, 2][i]\""},
        {"a:\n\tb: 1", "tabs"},
        {"a:\n  b: 1\n c: 2", "indented"},
        {"a: 1\nb:2\nc: 3", "m.yaml:2:1"},
        {"a: {b: 1\nc: 2", "m.yaml:1:4"},
        {"a: 'open\nb: 2", "never closed"},
        {"```yaml\na: 1\n```", "code fence"},
        {"a: !busy", "not"},
        {"a: &first 1\nb: *frist", "did you mean 'first'"},
        {"a: 1\n---\nb: 2", "second"},
        {"a: 1\nb: caf\xE9\n", "m.yaml:2:"},
    };
    for (const auto& [yaml, expected] : samples) {
        EXPECT_THAT(only_complaint(yaml), HasSubstr(expected)) << yaml;
    }
}

TEST(Document, RefusesInputPastItsLimits) {
    EXPECT_THAT(only_complaint(std::string(100'000, '[')), HasSubstr("limit"));
    std::string wide = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    std::string deep = "a0: &a0 x\n";
    for (int i = 1; i < 80; ++i) {
        const std::string head = "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [";
        const std::string alias = "*a" + std::to_string(i - 1);
        wide.append(head).append(alias).append(", ").append(alias).append("]\n");
        deep.append(head).append(alias).append("]\n");
    }
    EXPECT_THAT(only_complaint(wide), HasSubstr("aliases expand"));
    EXPECT_THAT(only_complaint(deep), HasSubstr("nest deeper"));
}

}  // namespace
}  // namespace sluice
