#include "cli/answers.h"

#include <fmt/core.h>

#include "experiment/plan.h"

namespace sluice::cli {
namespace {

Experiment saved_experiment(const Model& model, const Arguments& arguments, bool is_search) {
    const std::optional<std::string> name = arguments.text("--experiment");
    if (!name && (arguments.has("--vary") || arguments.has("--scenarios"))) return {};
    const std::vector<Experiment> saved = experiments_of(model);
    std::vector<std::string_view> names;
    const Experiment* last = nullptr;
    for (const Experiment& one : saved) {
        if (one.name == name && one.is_search == is_search) return one;
        if (one.name == name) {
            throw ModelError(fmt::format("'{}' is {}", *name, is_search ? "a sweep" : "a search"),
                             fmt::format("run it with `sluice {}`", is_search ? "sweep" : "optimize"));
        }
        if (one.is_search != is_search) continue;
        names.push_back(one.name);
        last = &one;
    }
    if (name) {
        throw ModelError(fmt::format("the model has no experiment '{}'", *name),
                         names.empty() ? "add it under `experiments`" : suggest(*name, names));
    }
    if (names.size() > 1)
        throw ModelError("the model has several experiments", "add --experiment NAME; " + suggest("", names));
    return last != nullptr ? *last : Experiment{};
}

}  // namespace

std::vector<Option> with_answer_options(std::vector<Option> options) {
    options.insert(options.end(), {{"--json", "", "Print everything as JSON"},
                                   {"--report", "FILE", "Also write a web page with charts"}});
    return options;
}

std::vector<Option> with_precision_options(std::vector<Option> options) {
    options.insert(options.end(), {{"--precision", "[RESULT=]1%",
                                    "Add replications until the interval is this narrow; may be repeated", true},
                                   {"--max-reps", "N", "The most replications for --precision (default: 100000)"}});
    return options;
}

std::vector<Option> with_experiment_options(const std::vector<Option>& more) {
    std::vector<Option> options{
        {"--vary", "NAME=VALUES", "A list 1,2,3, steps 1..9:2, or a range 0.5..4; may be repeated", true},
        {"--minimize", "RESULT", "The result or parameter that should be low"},
        {"--maximize", "RESULT", "The result or parameter that should be high"},
        {"--subject-to", "LIMIT", "Such as 'line.stay.mean <= 2'; may be repeated", true},
        {"--experiment", "NAME", "Start from this one of the model's `experiments`"},
        {"--only", "PATTERN", "Keep just these results, such as 'line.*'; may be repeated", true}};
    options.insert(options.end(), more.begin(), more.end());
    return with_run_options(with_answer_options(std::move(options)));
}

std::vector<std::string> listed(const Arguments& arguments, const std::string& option) {
    std::vector<std::string> items;
    for (const std::string& list : arguments.all(option))
        std::ranges::move(split_list(list), std::back_inserter(items));
    return items;
}

Experiment chosen_experiment(const Model& model, const Arguments& arguments, bool is_search) {
    Experiment experiment = saved_experiment(model, arguments, is_search);
    const auto name_in = [](const std::string& text) { return split_list(text.substr(0, text.find('='))).front(); };
    for (const std::string option : {"--set", "--vary"}) {
        for (const std::string& text : arguments.all(option)) {
            std::erase_if(experiment.vary, [&](const std::string& saved) { return name_in(saved) == name_in(text); });
        }
    }
    std::ranges::copy(arguments.all("--vary"), std::back_inserter(experiment.vary));
    if (arguments.has("--minimize") || arguments.has("--maximize")) {
        experiment.minimize = arguments.text("--minimize").value_or("");
        experiment.maximize = arguments.text("--maximize").value_or("");
    }
    if (arguments.has("--subject-to")) experiment.subject_to = listed(arguments, "--subject-to");
    return experiment;
}

void refuse_clashing_files(const Arguments& arguments, const Model* model) {
    std::vector<std::pair<std::string, std::string>> files;
    if (model != nullptr) {
        for (const auto& [name, table] : model->tables()) files.emplace_back("the model's data", table->path());
    }
    for (const std::string option : {"MODEL", "DATA", "--scenarios", "--resume"}) {
        if (const auto path = arguments.text(option)) files.emplace_back(option, *path);
    }
    for (const std::string option : {"--save", "--records", "--trace", "--report", "--journal"}) {
        const auto path = arguments.text(option);
        if (!path) continue;
        for (const auto& [other, other_path] : files) {
            if (!same_file(*path, other_path)) continue;
            throw ModelError(fmt::format("{} and {} are the same file, '{}'", other, option, *path),
                             fmt::format("give {} another name", option));
        }
        files.emplace_back(option, *path);
    }
}

void warn_of(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        const size_t line_end = warning.find('\n');
        warn(warning.substr(0, line_end));
        if (line_end != std::string::npos) std::fprintf(stderr, "%s\n", warning.c_str() + line_end + 1);
    }
}

}  // namespace sluice::cli
