// Questions put to a model: sweeps over scenarios, and searches for the best parameters.
#pragma once

#include <sluice/replicate.h>

#include <memory>
#include <string>
#include <vector>

namespace sluice {

class Table;

/// What to try and what to look for, written as on the command line.
struct Experiment {
    static constexpr uint64_t most_scenarios = 100'000;
    static constexpr uint64_t most_trials = 1'000'000;

    /// Its name under `experiments` in the model file, if it came from there.
    std::string name;
    /// Each is `NAME=1,2,3`, `NAME=LOW..HIGH:STEP` or `NAME=LOW..HIGH`.
    std::vector<std::string> vary;
    /// A result or a parameter. A search needs one of the two; a sweep uses it to rank the scenarios.
    std::string maximize;
    std::string minimize;
    /// Each is like `line.stay.mean <= 2`.
    std::vector<std::string> subject_to;

    /// For a sweep: a column for each parameter and a row for each scenario. A column `scenario` names them.
    std::shared_ptr<const Table> scenarios;
    /// For a sweep: this many points of a Latin hypercube over `vary`, in place of its grid.
    uint64_t samples = 0;
    /// For a sweep: a scenario's number from 1, its name, or `NAME=VALUE,…`. By default the first.
    std::string baseline;
    /// For a sweep: the results to tabulate and compare. By default the model's outputs and main figures.
    std::vector<std::string> compare;
    /// For a sweep: a file that keeps finished scenarios, so that the same sweep goes on from them. It is removed once
    /// the sweep is complete.
    std::string journal;

    /// For a search: the most trials. 0 for a number that suits the parameters.
    uint64_t budget = 0;

    /// Whether the model file means it for `optimize` and not for `sweep`.
    bool is_search = false;
};

/// Those under `experiments` in the model's file. Throws ModelError for mistakes in them.
std::vector<Experiment> experiments_of(const Model& model);

/// A parameter's value in one scenario or trial.
struct Assignment {
    std::string name;
    std::string text;              ///< As `LoadOptions::parameters` takes it.
    std::optional<double> number;  ///< None if it is text or a list.
};

/// Why a scenario or a trial gave no results.
struct Failure {
    int status = 0;  ///< ModelError::status or RunError::status.
    std::string message;
};

struct Scenario {
    std::string name;  ///< Empty unless the table of scenarios gives one.
    std::vector<Assignment> parameters;
    /// Without element types. It has no replications if the scenario failed or the sweep was cancelled first.
    Outcome outcome;
    std::optional<Failure> failure;
    /// For each of `Sweep::compared`: this scenario less the baseline, paired by replication.
    std::vector<Estimate> differences;
    /// Its means keep to `subject_to`.
    bool feasible = true;
    /// It is the best, or cannot be told from the best at 95% confidence.
    bool contender = false;
};

struct Sweep {
    Experiment experiment;
    /// What it was run with.
    uint64_t seed = 0;
    std::optional<uint64_t> replications;
    std::vector<Precision> precision;
    uint64_t replication_limit = 0;

    std::vector<Scenario> scenarios;
    std::vector<std::string> compared;
    size_t baseline = 0;
    std::optional<size_t> best;
    size_t resumed = 0;  ///< Scenarios that came from the journal.
    bool cancelled = false;
};

/// Every scenario gets the same random numbers. One that fails is marked, and the rest go on. Progress counts
/// scenarios; records and traces are not written. The result does not depend on the number of threads.
Sweep sweep(const Model& model, const Experiment& experiment, const ReplicateOptions& options = {});

struct Optimum {
    struct Trial {
        std::vector<double> values;  ///< For each of `best`: its number, or its place in the list if it is text.
        double objective;            ///< NaN if the trial failed.
        bool feasible;
    };
    struct Constraint {
        std::string text;
        Estimate value;
        bool met;
    };

    Experiment experiment;
    /// What the search was run with.
    uint64_t seed = 0;
    std::optional<uint64_t> replications;

    /// The best that keeps to the constraints, or failing that the nearest to doing so.
    std::vector<Assignment> best;
    /// The model with those parameters, and its results. For a random model they come from replications that the
    /// search did not use, as do `objective` and `constraints`.
    std::shared_ptr<const Model> model;
    Outcome outcome;
    Estimate objective{};
    std::vector<Constraint> constraints;
    bool feasible = true;

    bool random = false;
    double objective_in_search = 0;
    std::vector<Trial> trials;
    uint64_t failed_trials = 0;
    std::optional<Failure> first_failure;
    bool budget_spent = false;  ///< The search ended before it had settled.
    bool cancelled = false;
};

/// A trial that is refused or fails is passed over; if all are, the first one's error is thrown. Progress counts
/// trials. After a cancel it gives the best so far, and `model` is null if there was none. The result does not depend
/// on the number of threads.
Optimum optimize(const Model& model, const Experiment& experiment, const ReplicateOptions& options = {});

}  // namespace sluice
