#include <cmath>

#include "experiment/journal.h"
#include "experiment/precision.h"
#include "experiment/scenarios.h"
#include "experiment/warmup.h"

namespace sluice {
namespace {

/// Each keeps a value for every replication of every scenario.
constexpr size_t most_compared = 50;

std::vector<std::string> results_to_compare(const Experiment& experiment, const ExperimentPlan& plan,
                                            const ResultNames& names, const ReplicateOptions& options) {
    std::vector<std::string> compared = plan.results_needed;
    const auto add = [&](const std::vector<std::string>& more) {
        for (const std::string& name : more) {
            const bool is_new = std::ranges::find(compared, name) == compared.end();
            if (is_new && compared.size() < most_compared && name.find('*') == std::string::npos)
                compared.push_back(name);
        }
    };
    for (const std::string& pattern : options.only) names.check_pattern(pattern);
    const std::vector<std::string>& patterns = experiment.compare.empty() ? options.only : experiment.compare;
    for (const std::string& pattern : patterns) add(names.matching(pattern));
    if (patterns.empty()) add(names.main());
    return compared;
}

/// Of `one` less `other`, over the replications that both have.
Moments paired_difference(const std::vector<double>& one, const std::vector<double>& other) {
    Moments difference;
    for (size_t i = 0; i < std::min(one.size(), other.size()); ++i) difference.add(one[i] - other[i]);
    return difference;
}

class Sweeper {
public:
    Sweeper(const Model& model, const Experiment& experiment, const ReplicateOptions& options)
        : model_(model), names_(model), plan_(model, experiment, names_), options_(options), crew_(options) {
        sweep_.experiment = experiment;
        sweep_.seed = options.seed.value_or(model.seed());
        sweep_.scenarios = list_scenarios(model, experiment, plan_, sweep_.seed);
        sweep_.baseline = find_baseline(sweep_.scenarios, experiment.baseline);
        sweep_.compared = results_to_compare(experiment, plan_, names_, options);
        goals_.resize(sweep_.scenarios.size(), NAN);

        options_.keep = nullptr;
        options_.charts = false;
        options_.sampled = sweep_.compared;
        if (!options_.precision.empty()) name_precise_results(model, options_);
        sweep_.replications = options_.replications;
        sweep_.precision = options_.precision;
        sweep_.replication_limit = options_.replication_limit;
        if (!options_.only.empty())
            options_.only.insert(options_.only.end(), sweep_.compared.begin(), sweep_.compared.end());
    }

    Sweep run() && {
        const auto progress = [&] {
            const size_t all = sweep_.scenarios.size();
            return Progress{finished_, all, static_cast<double>(finished_) / static_cast<double>(all), "scenarios"};
        };
        Journal journal(sweep_.experiment.journal, model_, options_);
        supervise(options_, progress, [&](const std::atomic<bool>* cancel) {
            if (lacks_warmup(model_)) find_common_warmup(cancel);
            const uint64_t width = options_.replications.value_or(model_.replications());
            share_out(crew_, sweep_.scenarios.size(), width, [&](size_t index, const Workforce& share) {
                if (!is_set(cancel)) run_scenario(index, share, journal, cancel);
            });
        });
        sweep_.resumed = resumed_;
        sweep_.cancelled = finished_ < sweep_.scenarios.size();
        if (!sweep_.cancelled) journal.remove();
        compare_with_baseline();
        if (!plan_.goal.empty()) find_contenders();
        return std::move(sweep_);
    }

private:
    /// The longest that any scenario needs, so that all are observed for the same time and their counts compare.
    void find_common_warmup(const std::atomic<bool>* cancel) {
        warmups_.resize(sweep_.scenarios.size());
        share_out(crew_.here(), warmups_.size(), model_.replications(), [&](size_t index, const Workforce& share) {
            Scenario& scenario = sweep_.scenarios[index];
            if (is_set(cancel)) return;
            scenario.failure = failure_of(
                [&] { warmups_[index] = find_warmup(*variant_of(model_, scenario.parameters), share, cancel); });
        });
        warmup_ = std::ranges::max(warmups_, {}, &FoundWarmup::length).length;
    }

    void run_scenario(size_t index, const Workforce& share, Journal& journal, const std::atomic<bool>* cancel) {
        Scenario& scenario = sweep_.scenarios[index];
        const auto work = [&] {
            const std::shared_ptr<const Model> variant = variant_of(model_, scenario.parameters, warmup_);
            const uint64_t key = journal.key_of(*variant);
            std::optional<Outcome> outcome = journal.find(key);
            resumed_ += outcome ? 1 : 0;
            if (!outcome) {
                ReplicateOptions options = share.assigned(options_);
                options.cancel = cancel;
                outcome = replicate(*variant, options);
                if (outcome->cancelled) return;
                journal.add(key, *outcome);
            }
            for (Outcome::Owner& owner : outcome->owners) owner.type = nullptr;
            if (warmup_ && !warmups_[index].settled) outcome->warnings.emplace_back(FoundWarmup::warning);
            scenario.outcome = std::move(*outcome);
            const auto mean = [&](const std::string& name) { return measure(name, *variant, scenario.outcome).mean; };
            scenario.feasible = std::ranges::all_of(
                plan_.limits, [&](const Limit& limit) { return limit.excess(mean(limit.name)) <= 0; });
            goals_[index] = plan_.sign * mean(plan_.goal);
        };
        if (!scenario.failure) scenario.failure = failure_of(work);
        if (scenario.failure || scenario.outcome.replications > 0) ++finished_;
    }

    void compare_with_baseline() {
        const Outcome& base = sweep_.scenarios[sweep_.baseline].outcome;
        for (Scenario& scenario : sweep_.scenarios) {
            scenario.differences.assign(sweep_.compared.size(), {NAN, NAN});
            if (scenario.outcome.replications == 0 || base.replications == 0) continue;
            for (size_t i = 0; i < sweep_.compared.size(); ++i) {
                const auto ours = scenario.outcome.find(sweep_.compared[i]);
                const auto theirs = base.find(sweep_.compared[i]);
                if (!ours || !theirs) continue;
                scenario.differences[i] = {
                    ours->mean - theirs->mean,
                    paired_difference(scenario.outcome.samples[i], base.samples[i]).estimate().half_width};
            }
        }
    }

    /// Paired one-sided tests against the leader, which share the 5% among them (Bonferroni). The truly best scenario
    /// is then among the contenders 95% of the time.
    void find_contenders() {
        std::vector<size_t> field;
        for (size_t i = 0; i < goals_.size(); ++i) {
            if (!std::isnan(goals_[i]) && sweep_.scenarios[i].feasible) field.push_back(i);
        }
        if (field.empty()) return;
        const size_t best = std::ranges::min(field, {}, [&](size_t i) { return goals_[i]; });
        sweep_.best = best;
        const bool noisy = names_.is_random() && !sweep_.compared.empty() && sweep_.compared.front() == plan_.goal;
        for (const size_t i : field) {
            Scenario& scenario = sweep_.scenarios[i];
            double allowance = 0;
            if (noisy && i != best) {
                const Moments gap =
                    paired_difference(scenario.outcome.samples[0], sweep_.scenarios[best].outcome.samples[0]);
                const auto n = static_cast<double>(gap.count());
                const double confidence = 1 - 0.05 / static_cast<double>(field.size() - 1);
                allowance = n < 2 ? INFINITY : student_quantile(confidence, n - 1) * std::sqrt(gap.variance() / n);
            }
            scenario.contender = i == best || goals_[i] - goals_[best] <= allowance;
        }
    }

    const Model& model_;
    ResultNames names_;
    ExperimentPlan plan_;
    ReplicateOptions options_;
    Workforce crew_;
    Sweep sweep_;
    std::vector<double> goals_;  // Lower is better.
    std::vector<FoundWarmup> warmups_;
    std::optional<Tick> warmup_;
    std::atomic<size_t> finished_ = 0;
    std::atomic<size_t> resumed_ = 0;
};

}  // namespace

Sweep sweep(const Model& model, const Experiment& experiment, const ReplicateOptions& options) {
    if (options.batches != 0) {
        throw ModelError("a sweep compares scenarios replication by replication, so it cannot use batches");
    }
    return Sweeper(model, experiment, options).run();
}

}  // namespace sluice
