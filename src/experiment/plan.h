// An Experiment's text, read and checked against a model.
#pragma once

#include <sluice/experiment.h>
#include <sluice/model.h>

#include "experiment/result_names.h"
#include "experiment/workforce.h"

namespace sluice {

/// Splits at the commas that are outside brackets and quotes, and trims the parts.
std::vector<std::string> split_list(std::string_view text);
/// Throws ModelError unless the model has this parameter.
void check_parameter(const Model& model, std::string_view name);
/// A value in a model file, as `--set` takes it.
std::string written_out(const Node& node);
Assignment assign(std::string name, std::string text);
/// `a=1, b=2`, with numbers shortened for people to read.
std::string describe(std::span<const Assignment> parameters);

/// A parameter and the values that it may take.
struct Factor {
    /// Reads one of `Experiment::vary`.
    Factor(const Model& model, std::string_view text);

    [[nodiscard]] bool continuous() const { return count == 0; }
    [[nodiscard]] Assignment level(uint64_t index) const;
    [[nodiscard]] Assignment at(double value) const;

    std::string name;
    std::vector<std::string> list;
    double low = 0;
    double high = 0;
    double step = 0;
    uint64_t count = 0;  ///< Of its levels.
};

/// A limit on a result or a parameter.
struct Limit {
    Limit(const Model& model, std::string_view written);

    /// How far `value` is past the bound: at most 0 if it keeps to it, and infinite if it is undefined.
    [[nodiscard]] double excess(double value) const;

    std::string text;
    std::string name;
    double bound = 0;
    bool upper = true;
    bool strict = false;
};

struct ExperimentPlan {
    ExperimentPlan(const Model& model, const Experiment& experiment, const ResultNames& results);

    std::vector<Factor> factors;
    std::string goal;  ///< Empty if there is none.
    double sign = 1;   ///< The goal times this should be low.
    std::vector<Limit> limits;
    /// The results, but not the parameters, among the goal and the limits.
    std::vector<std::string> results_needed;
};

/// `count` points in the unit cube, one in each of `count` equal slices of every axis.
std::vector<std::vector<double>> latin_hypercube(size_t count, size_t axes, uint64_t seed);

/// The model with these parameters, whose numbers are then set as it has read them.
std::shared_ptr<const Model> variant_of(const Model& model, std::vector<Assignment>& parameters,
                                        std::optional<Tick> warmup = {});
/// A result, or else a parameter. NaN if there is neither.
Estimate measure(std::string_view name, const Model& model, const Outcome& outcome);

/// Runs `work`, and gives the refusal or the failed run that ended it, if any.
template <class Work>
std::optional<Failure> failure_of(Work work) {
    try {
        work();
        return std::nullopt;
    } catch (const ModelError& error) {
        return Failure{ModelError::status, error.what()};
    } catch (const RunError& error) {
        return Failure{RunError::status, error.what()};
    }
}

}  // namespace sluice
