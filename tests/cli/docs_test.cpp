#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "support/program.h"

namespace sluice::test {
namespace {

std::string block_after(const std::string& page, size_t fence) {
    const size_t start = page.find('\n', fence) + 1;
    return page.substr(start, page.find("```", start) - start);
}

std::string first_lines(const std::string& text, ptrdiff_t count) {
    size_t end = 0;
    for (; count > 0 && end < text.size(); ++end) count -= static_cast<int>(text[end] == '\n');
    return text.substr(0, end);
}

/// Runs each whole model on the page, and puts the start of its output in the text block that follows it.
std::string with_current_output(std::string page) {
    const Scratch scratch;
    const std::string opening = "```yaml\nsluice: 1";
    EXPECT_NE(page.find(opening), std::string::npos);
    for (size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1)) {
        scratch.write("model.yaml", block_after(page, at));
        const Finished done = shell(scratch, "sluice run model.yaml");
        EXPECT_EQ(done.err, "");
        const size_t fence = page.find("```text", at);
        if (fence >= page.find(opening, at + 1)) continue;
        const std::string shown = block_after(page, fence);
        page.replace(page.find('\n', fence) + 1, shown.size(), first_lines(done.out, std::ranges::count(shown, '\n')));
    }
    return page;
}

TEST(Docs, ModelsPrintWhatThePagesShow) {
    for (const char* path : {SLUICE_SOURCE_DIR "/README.md", SLUICE_SOURCE_DIR "/docs/tutorial.md"}) {
        const std::string current = with_current_output(read_text(path));
        if (std::getenv("SLUICE_UPDATE_DOCS") != nullptr && !HasFailure()) std::ofstream(path) << current;
        EXPECT_TRUE(read_text(path) == current) << path << " is stale; run: SLUICE_UPDATE_DOCS=1 build/test_cli";
    }
}

}  // namespace
}  // namespace sluice::test
