#include "report/html/recipe.h"

#include <fmt/format.h>
#include <sluice/model.h>

#include "base/text.h"

namespace sluice::html {
namespace {

class CommandLine {
public:
    CommandLine(std::string_view command, const Model& model)
        : text(fmt::format("sluice {} {}", command, shell_word(file_name(model.document().path())))) {
        for (const auto& [name, value] : model.options().parameters) add("--set", name + "=" + value);
        add("--until", model.options().until.value_or(""));
    }

    void add(std::string_view option, const std::string& value) {
        if (!value.empty()) text += fmt::format(" {} {}", option, shell_word(value));
    }
    void add_count(std::string_view option, uint64_t count) { add(option, count == 0 ? "" : fmt::to_string(count)); }

    void add_experiment(const Experiment& experiment, uint64_t seed, std::optional<uint64_t> replications) {
        for (const std::string& vary : experiment.vary) add("--vary", vary);
        add("--scenarios", experiment.scenarios ? file_name(experiment.scenarios->path()) : "");
        add_count("--samples", experiment.samples);
        add("--minimize", experiment.minimize);
        add("--maximize", experiment.maximize);
        for (const std::string& limit : experiment.subject_to) add("--subject-to", limit);
        for (const std::string& result : experiment.compare) add("--compare", result);
        add("--baseline", experiment.baseline);
        add_count("--budget", experiment.budget);
        add_count("--reps", replications.value_or(0));
        add("--seed", fmt::to_string(seed));
    }

    std::string text;
};

}  // namespace

std::string file_name(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string shell_word(std::string_view word) {
    const auto plain = [](char c) {
        return is_name_character(c) || std::string_view("=.,:-+%/").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

std::string command_for(const Model& model, const Outcome& outcome) {
    CommandLine line("run", model);
    line.add_count(outcome.batches != 0 ? "--batches" : "--reps",
                   outcome.batches != 0 ? outcome.batches : outcome.replications);
    line.add("--seed", fmt::to_string(outcome.seed));
    return line.text;
}

std::string command_for(const Model& model, const Sweep& sweep) {
    CommandLine line("sweep", model);
    line.add_experiment(sweep.experiment, sweep.seed, sweep.replications);
    for (const Precision& one : sweep.precision) {
        line.add("--precision", fmt::format("{}={:.12g}{}", one.result, one.half_width * (one.relative ? 100 : 1),
                                            one.relative ? "%" : ""));
    }
    if (sweep.replication_limit != ReplicateOptions().replication_limit)
        line.add_count("--max-reps", sweep.replication_limit);
    return line.text;
}

std::string command_for(const Model& model, const Optimum& optimum) {
    CommandLine line("optimize", model);
    line.add_experiment(optimum.experiment, optimum.seed, optimum.replications);
    return line.text;
}

void add_recipe(Page& page, const Model& model, const std::string& command) {
    constexpr size_t longest_model = 300'000;
    page.heading("To reproduce this");
    page.code(command);
    for (const auto& [name, table] : model.tables()) {
        page.note(fmt::format("It reads {} ({}).", file_name(name), format_count(table->rows(), "row")));
    }
    const std::string name = file_name(model.document().path());
    if (model.document().text().size() > longest_model) {
        page.note(fmt::format("The model, {}, is too large to include.", name));
    } else {
        page.folded("The model, " + name, [&] { page.code(model.document().text()); });
    }
}

}  // namespace sluice::html
