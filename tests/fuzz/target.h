// What `./dev fuzz` feeds with altered input.
#pragma once

#include <sluice/model.h>
#include <sluice/replicate.h>

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::fuzz {

using Dice = std::minstd_rand;

struct Target {
    std::string_view name;
    /// Any end will do but a crash, a hang, or an exception that users would not get as a message.
    void (*feed)(std::string_view input);
    std::vector<std::string> (*seeds)();
    /// Makes a change that is likely to get past the parser, as few of libFuzzer's own do.
    std::string (*alter)(std::string_view input, Dice& dice);
    /// Whether inputs that are refused are altered further. If nearly all are, they would crowd out the rest.
    bool keeps_refused = true;
};

Target script_target();
Target model_target();
Target table_target();
Target snapshot_target();

template <class Action>
void allowing_refusal(Action action) {
    try {
        action();
    } catch (const ModelError& error) {
        std::ignore = error.what();
    } catch (const RunError& error) {
        std::ignore = error.what();
    }
}

/// Replaces a number by an awkward one, a word by another, or a stretch of words by one from the samples.
std::string alter_words(std::string_view text, Dice& dice);

/// The texts of the examples' and the tests' files with this extension.
std::vector<std::string> sample_texts(std::string_view extension);
/// Lets a model read the samples' tables, and no file.
LoadOptions confined();
std::shared_ptr<const Model> load(std::string_view text, const LoadOptions& options = confined());
/// Runs the first instants of one replication, which `options.start` may begin, and writes each kind of report.
void run_briefly(const Model& model, ReplicateOptions options = {});
void discard(std::string_view text);

}  // namespace sluice::fuzz
