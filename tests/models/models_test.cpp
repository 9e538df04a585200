// Runs the model files under this folder. README.md describes their expectations.

#include "support/models.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iomanip>
#include <map>
#include <sstream>

#include "base/text.h"
#include "support/files.h"

namespace sluice::test {
namespace {

using Words = std::vector<std::string>;

Words split_words(const std::string& line) {
    Words words;
    std::istringstream stream(line);
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
    return words;
}

/// What follows `# keyword` on each line that starts so.
Words directives(const std::string& text, const std::string& keyword) {
    Words found;
    std::istringstream stream(text);
    const std::string start = "# " + keyword + " ";
    for (std::string line; std::getline(stream, line);) {
        if (trim(line).starts_with(start)) found.emplace_back(trim(trim(line).substr(start.size())));
    }
    return found;
}

double number_in(const std::string& word) {
    if (word == "null") return NAN;
    size_t used = 0;
    const double value = std::stod(word, &used);
    if (used != word.size()) throw std::invalid_argument("not a number: " + word);
    return value;
}

void expect_close(double got, double wanted, std::optional<double> within) {
    if (got == wanted || (std::isnan(got) && std::isnan(wanted))) return;
    EXPECT_NEAR(got, wanted, within.value_or(std::isinf(wanted) ? 0 : 1e-9 * std::max(1.0, std::abs(wanted))));
}

void check_result(const Words& words, std::optional<double> within, const Ran& ran) {
    ASSERT_EQ(words.size(), 3U) << "malformed expectation";
    const auto [mean, half_width] = ran.estimate(words[0]);
    const std::string& relation = words[1];
    const double wanted = number_in(words[2]);
    if (relation == "=") {
        expect_close(mean, wanted, within);
    } else if (relation == "near") {
        EXPECT_GT(half_width, 0);
        EXPECT_LT(half_width, 0.05 * std::abs(wanted));
        EXPECT_NEAR(mean, wanted, 2 * half_width + within.value_or(0));
    } else {
        EXPECT_TRUE((relation == "<" && mean < wanted) || (relation == "<=" && mean <= wanted) ||
                    (relation == ">" && mean > wanted) || (relation == ">=" && mean >= wanted))
            << "it is " << mean;
    }
}

void check_series(const Words& words, std::optional<double> within, const Ran& ran) {
    const std::vector<double> got = words[0] == "times" ? ran.times(words[1]) : ran.values(words[1]);
    SCOPED_TRACE("got " + testing::PrintToString(got));
    ASSERT_EQ(got.size(), words.size() - 3);
    for (size_t i = 0; i < got.size(); ++i) expect_close(got[i], number_in(words[i + 3]), within);
}

void check_run(Words words, const Ran& ran) {
    std::optional<double> within;
    if (words.size() > 2 && words[words.size() - 2] == "within") {
        within = number_in(words.back());
        words.resize(words.size() - 2);
    }
    if (words.size() == 2 && words[0] == "no") {
        EXPECT_FALSE(ran.outcome.find(words[1]));
    } else if (words.size() >= 3 && (words[0] == "values" || words[0] == "times") && words[2] == "=") {
        check_series(words, within, ran);
    } else {
        check_result(words, within, ran);
    }
}

/// Without the file's name and lines, in which an expected word could be found by accident.
std::string own_words(std::vector<Diagnostic> diagnostics, const std::string& path) {
    std::string text;
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.source_line.clear();
        if (diagnostic.file == path) diagnostic.file = "MODEL";
        text += diagnostic.render();
    }
    return text;
}

class ModelFile : public testing::Test {
public:
    explicit ModelFile(std::string path) : path_(std::move(path)) {}

private:
    void TestBody() override {
        const std::string text = read_text(path_);
        run(directives(text, "set"));
        const Words expectations = directives(text, "expect");
        ASSERT_FALSE(expectations.empty()) << "it expects nothing";
        for (const std::string& line : expectations) {
            SCOPED_TRACE("expect " + line);
            const Words words = split_words(line);
            if (messages_.contains(words[0])) {
                check_message(words);
            } else {
                ASSERT_TRUE(ran_) << messages_["error"] << messages_["failure"];
                check_run(words, *ran_);
            }
        }
        EXPECT_TRUE(ran_ || ending_expected_) << messages_["error"] << messages_["failure"];
    }

    void run(const Words& settings) {
        LoadOptions options;
        for (const std::string& setting : settings) {
            const size_t equals = setting.find('=');
            if (equals == std::string::npos) continue;  // an ordinary comment
            options.parameters.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
        }
        try {
            const auto model = Model::read(path_, options);
            messages_["warning"] = own_words(model->warnings(), path_);
            ran_ = run_model(model);
        } catch (const ModelError& error) {
            messages_["error"] = own_words(error.diagnostics(), path_);
        } catch (const RunError& error) {
            std::string& message = messages_["failure"] = error.what();
            for (size_t at = 0; (at = message.find(path_)) != std::string::npos;)
                message.replace(at, path_.size(), "MODEL");
        }
    }

    void check_message(const Words& words) {
        ending_expected_ = ending_expected_ || words[0] != "warning";
        const std::string& message = messages_[words[0]];
        ASSERT_FALSE(message.empty()) << "there is no " << words[0] << "\n"
                                      << messages_["error"] << messages_["failure"];
        for (size_t i = 1; i < words.size(); ++i) {
            EXPECT_NE(message.find(words[i]), std::string::npos) << "'" << words[i] << "' is not in:\n" << message;
        }
    }

    std::string path_;
    std::optional<Ran> ran_;
    std::map<std::string, std::string> messages_ = {{"error", ""}, {"warning", ""}, {"failure", ""}};
    bool ending_expected_ = false;
};

bool register_model_files() {
    const std::filesystem::path root = SLUICE_SOURCE_DIR "/tests/models";
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        if (entry.path().extension() == ".yaml") files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    for (const std::filesystem::path& file : files) {
        const std::string name = file.lexically_relative(root).replace_extension();
        testing::RegisterTest("Models", name.c_str(), nullptr, nullptr, file.c_str(), 1,
                              [file] { return new ModelFile(file); });
    }
    return true;
}

[[maybe_unused]] const bool model_files_registered = register_model_files();

}  // namespace
}  // namespace sluice::test
