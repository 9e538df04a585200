#include <gtest/gtest.h>

#include "support/program.h"

namespace sluice::test {
namespace {

/// A whole model on a page, with the output that the page shows after it, if any.
struct ShownModel {
    std::string yaml;
    std::string output;
};

std::string block_after(const std::string& page, size_t fence) {
    const size_t start = page.find('\n', fence) + 1;
    return page.substr(start, page.find("```", start) - start);
}

std::vector<ShownModel> models_on(const std::string& path) {
    const std::string page = read_text(SLUICE_SOURCE_DIR "/" + path);
    const std::string opening = "```yaml\nsluice: 1";
    std::vector<ShownModel> models;
    for (size_t at = page.find(opening); at != std::string::npos;) {
        const size_t next = page.find(opening, at + 1);
        const size_t output = page.find("```text", at);
        models.push_back({block_after(page, at), output < next ? block_after(page, output) : ""});
        at = next;
    }
    return models;
}

TEST(Docs, ModelsPrintWhatThePagesShow) {
    const Scratch scratch;
    for (const std::string page : {"README.md", "docs/tutorial.md"}) {
        const std::vector<ShownModel> models = models_on(page);
        EXPECT_FALSE(models.empty()) << page;
        for (const ShownModel& model : models) {
            scratch.write("model.yaml", model.yaml);
            const Finished done = shell(scratch, "sluice run model.yaml");
            EXPECT_EQ(done.err, "") << page;
            EXPECT_EQ(done.out.substr(0, model.output.size()), model.output) << page;
        }
    }
}

}  // namespace
}  // namespace sluice::test
