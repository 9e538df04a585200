// The `experiments` of a model file.
#include <fmt/format.h>
#include <sluice/table.h>

#include <cmath>

#include "base/files.h"
#include "base/text.h"
#include "experiment/plan.h"

namespace sluice {
namespace {

class SavedExperimentReader {
public:
    explicit SavedExperimentReader(const Model& model)
        : model_(model), results_(model), diagnostics_(model.document().path(), model.document().text()) {}

    std::vector<Experiment> read(const Node& all) {
        std::vector<Experiment> experiments;
        if (!all.is_map()) diagnostics_.error(all.place(), "'experiments' must be a map", "write each as name: {...}");
        for (const auto& [key, body] : all.entries()) {
            Experiment& experiment = experiments.emplace_back();
            experiment.name = key.text();
            const size_t errors = diagnostics_.error_count();
            for (const Entry& entry : body.entries()) at(entry.value, [&] { read_key(experiment, entry); });
            if (diagnostics_.error_count() == errors) at(key, [&] { check_whole(experiment); });
        }
        diagnostics_.throw_if_errors();
        return experiments;
    }

private:
    /// Puts the mistakes that have no place of their own at `node`.
    template <class Step>
    void at(const Node& node, Step step) {
        try {
            step();
        } catch (const ModelError& error) {
            for (const Diagnostic& one : error.diagnostics()) {
                if (one.file.empty()) {
                    diagnostics_.error(node.place(), one.message, one.hint);
                } else {
                    diagnostics_.add(one);
                }
            }
        }
    }

    static std::string text_of(const Node& value) {
        if (!value.is_scalar()) throw ModelError("one value belongs here", "write it on the same line as its key");
        return std::string(value.text());
    }

    static std::vector<std::string> texts_of(const Node& value) {
        if (!value.is_list()) return {text_of(value)};
        std::vector<std::string> texts;
        for (const Node& item : value.items()) texts.push_back(text_of(item));
        return texts;
    }

    static uint64_t count_of(const Node& value, uint64_t most) {
        const double number = parse_number(value.text()).value_or(0);
        if (number < 1 || number > static_cast<double>(most) || number != std::floor(number)) {
            throw ModelError(fmt::format("'{}' is not a count", value.text()), fmt::format("give 1 to {}", most));
        }
        return static_cast<uint64_t>(number);
    }

    void read_vary(Experiment& experiment, const Node& vary) {
        if (!vary.is_map()) throw ModelError("'vary' must be a map", "write it like vary: {tellers: [2, 3, 4]}");
        for (const Entry& entry : vary.entries()) {
            std::string values = written_out(entry.value);
            if (entry.value.is_list()) values = values.substr(1, values.size() - 2);
            experiment.vary.push_back(fmt::format("{}={}", entry.key.text(), values));
            at(entry.key, [&] { std::ignore = Factor(model_, experiment.vary.back()); });
        }
    }

    void read_key(Experiment& experiment, const Entry& entry) {
        const std::string_view key = entry.key.text();
        const Node& value = entry.value;
        if (key == "type") {
            experiment.is_search = value.text() == "optimize";
            if (experiment.is_search || value.text() == "sweep") return;
            throw ModelError(fmt::format("there is no experiment type '{}'", value.text()), "use sweep or optimize");
        }
        if (key == "vary") {
            read_vary(experiment, value);
        } else if (key == "maximize" || key == "minimize") {
            (key == "maximize" ? experiment.maximize : experiment.minimize) = text_of(value);
            std::ignore = ExperimentPlan(model_, {.maximize = text_of(value)}, results_);
        } else if (key == "subject_to") {
            experiment.subject_to = texts_of(value);
            std::ignore = ExperimentPlan(model_, {.subject_to = experiment.subject_to}, results_);
        } else if (key == "compare") {
            experiment.compare = texts_of(value);
            for (const std::string& pattern : experiment.compare) results_.check_pattern(pattern);
        } else if (key == "scenarios") {
            if (model_.options().check_file) model_.options().check_file(text_of(value));
            experiment.scenarios = model_.options().tables->get(folder_of(model_.document().path()), text_of(value));
        } else if (key == "samples") {
            experiment.samples = count_of(value, Experiment::most_scenarios);
        } else if (key == "budget") {
            experiment.budget = count_of(value, Experiment::most_trials);
        } else if (key == "baseline") {
            experiment.baseline = text_of(value);
        } else {
            std::vector<std::string_view> keys;
            for (const PropertySpec& spec : Model::experiment_properties()) keys.push_back(spec.name);
            diagnostics_.error(entry.key.place(), fmt::format("an experiment has no '{}'", key), suggest(key, keys));
        }
    }

    void check_whole(const Experiment& experiment) {
        const ExperimentPlan plan(model_, experiment, results_);
        if (plan.factors.empty() && !experiment.scenarios) {
            throw ModelError(fmt::format("'{}' varies nothing", experiment.name), "add vary: {NAME: [1, 2, 3]}");
        }
        if (!experiment.is_search) {
            if (experiment.budget != 0) throw ModelError("a sweep has no budget", "add type: optimize");
            return;
        }
        if (plan.goal.empty()) throw ModelError("a search needs a goal", "add minimize: RESULT or maximize: RESULT");
        if (experiment.scenarios || experiment.samples != 0 || !experiment.baseline.empty() ||
            !experiment.compare.empty()) {
            throw ModelError("scenarios, samples, baseline and compare belong to a sweep",
                             "remove them from the search");
        }
    }

    const Model& model_;
    ResultNames results_;
    Diagnostics diagnostics_;
};

}  // namespace

std::vector<Experiment> experiments_of(const Model& model) {
    const Node* all = model.document().root().find("experiments");
    if (all == nullptr || all->is_null()) return {};
    return SavedExperimentReader(model).read(*all);
}

}  // namespace sluice
