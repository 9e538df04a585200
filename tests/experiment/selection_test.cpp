#include "experiment/selection.h"

#include <fnmatch.h>
#include <gtest/gtest.h>
#include <sluice/random.h>

namespace sluice {
namespace {

std::string random_text(Stream& stream, std::string_view letters) {
    std::string text(stream.below(6), ' ');
    for (char& c : text) c = letters[stream.below(letters.size())];
    return text;
}

TEST(Selection, AgreesWithFnmatchAndWithItsOwnShortcuts) {
    Stream stream(1, 1, 1);
    for (int round = 0; round < 20'000; ++round) {
        const std::string pattern =
            random_text(stream, "ab.*?") + (round % 2 == 0 ? "*" : "?") + random_text(stream, "a*");
        const Selection selection(std::span(&pattern, 1));
        const std::string prefix = random_text(stream, "ab.");
        const std::string name = prefix + random_text(stream, "ab.");
        const bool wanted = fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
        ASSERT_EQ(selection.wants(name), wanted) << pattern << " " << name;
        ASSERT_NE(selection.share_of(prefix), wanted ? Selection::Share::none : Selection::Share::all) << pattern;
    }
}

TEST(Selection, APlainNameTakesWhatGoesOnWithADot) {
    const std::string pattern = "cell[3].desk";
    const Selection selection(std::span(&pattern, 1));
    EXPECT_EQ(selection.share_of("cell[3].desk."), Selection::Share::all);
    EXPECT_EQ(selection.share_of("cell[3].desk2."), Selection::Share::none);
    EXPECT_FALSE(selection.wants("cell3.desk"));
}

}  // namespace
}  // namespace sluice
