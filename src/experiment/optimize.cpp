#include <cmath>

#include "experiment/search.h"
#include "experiment/warmup.h"

namespace sluice {
namespace {

/// How many times the search's replications go into choosing the winner, and into measuring it.
constexpr uint64_t final_effort = 4;
constexpr size_t finalists_of_a_kind = 3;

/// The best few that differ, and the few that would beat them if they broke a limit only by chance.
std::vector<SearchPoint> finalists_among(const SearchSpace& space, std::vector<Verdict>& ranked) {
    const double apart = std::ranges::any_of(space.factors(), &Factor::continuous) ? 0.02 : 0;
    const double leading_cost = ranked.front().cost;
    std::vector<SearchPoint> points;
    std::array<size_t, 2> taken{};
    const auto admit = [&](const Verdict& verdict) {
        const auto near = [&](const SearchPoint& point) { return space.distance(point, verdict.point) < apart; };
        if (std::ranges::any_of(points, near)) return true;
        const bool outsider = verdict.violation > 0 && !points.empty();
        if (outsider && !(verdict.nearly_feasible && verdict.cost < leading_cost)) return false;
        if (++taken.at(outsider ? 1 : 0) > finalists_of_a_kind) return false;
        points.push_back(verdict.point);
        return true;
    };
    std::vector<Verdict> rest;
    for (Verdict& verdict : ranked) {
        if (!admit(verdict)) rest.push_back(std::move(verdict));
    }
    ranked = std::move(rest);
    return points;
}

class Optimizer {
public:
    Optimizer(const Model& model, const Experiment& experiment, const ReplicateOptions& options)
        : model_(model), names_(model), plan_(model, experiment, names_), options_(options), crew_(options) {
        if (plan_.factors.empty()) throw ModelError("the search varies nothing", "add --vary NAME=LOW..HIGH");
        if (plan_.goal.empty())
            throw ModelError("the search has no goal", "add --minimize RESULT or --maximize RESULT");
        if (!options.precision.empty() || options.batches != 0) {
            throw ModelError("every trial of a search has the same replications", "give their number with --reps");
        }
        for (const std::string& pattern : options.only) names_.check_pattern(pattern);
        optimum_.experiment = experiment;
        optimum_.random = names_.is_random();
        const uint64_t usual = (plan_.factors.size() + 1) * (optimum_.random ? 60 : 300);
        budget_ = std::min(experiment.budget != 0 ? experiment.budget : usual, Experiment::most_trials);
        optimum_.seed = seed_ = options.seed.value_or(model.seed());
        optimum_.replications = options.replications;
    }

    Optimum run() && {
        const auto progress = [&] {
            const uint64_t done = std::min<uint64_t>(finished_, budget_);
            return Progress{done, budget_, static_cast<double>(done) / static_cast<double>(budget_), "trials"};
        };
        supervise(options_, progress, [&](const std::atomic<bool>* cancel) { work(cancel); });
        return std::move(optimum_);
    }

private:
    void work(const std::atomic<bool>* cancel) {
        ReplicateOptions options = crew_.assigned(options_);
        options.cancel = cancel;
        std::shared_ptr<const Model> warmed;
        if (lacks_warmup(model_)) warmed = model_.with({.warmup = find_warmup(model_, crew_, cancel).length});
        const Model& model = warmed ? *warmed : model_;

        SearchSpace space(model, plan_, options, optimum_.random, finished_);
        TrialLog log(space, budget_);
        optimum_.budget_spent = !search(space, log, crew_, seed_) && !is_set(cancel);
        list_trials(space, log);
        const std::vector<Verdict> ranked = log.ranked();
        optimum_.cancelled = is_set(cancel);
        if (ranked.empty() && optimum_.cancelled) return;
        if (ranked.empty()) std::rethrow_exception(log.verdicts().front().error);

        SearchPoint winner = ranked.front().point;
        if (optimum_.random) {
            const uint64_t replications =
                std::min(final_effort * space.replications(), ReplicateOptions::most_replications);
            space.use(seed_ + 1, replications);
            winner = hold_final(space, ranked);
            // Whoever wins a contest has had some luck in it, so the figure to report comes from yet another seed.
            options.seed = seed_ + 2;
            options.replications = replications;
        }
        optimum_.objective_in_search = plan_.sign * log.judge(winner, crew_).cost;
        optimum_.best = space.parameters(winner);
        measure_winner(model, options);
        optimum_.cancelled = is_set(cancel);
    }

    SearchPoint hold_final(SearchSpace& space, std::vector<Verdict> ranked) const {
        Verdict best{ranked.front().point};
        // If every finalist kept to the limits only by luck, the next few get their turn.
        for (int round = 0; round < 4 && best.violation > 0 && !ranked.empty(); ++round) {
            if (round > 0 && ranked.front().violation > 0) break;
            const std::vector<Verdict> verdicts = space.judge(finalists_among(space, ranked), crew_, false);
            if (space.cancelled()) break;
            for (const Verdict& verdict : verdicts) {
                if (verdict.beats(best)) best = verdict;
            }
        }
        return best.point;
    }

    void measure_winner(const Model& model, ReplicateOptions options) {
        if (!options.only.empty())
            options.only.insert(options.only.end(), plan_.results_needed.begin(), plan_.results_needed.end());
        optimum_.model = variant_of(model, optimum_.best);
        optimum_.outcome = replicate(*optimum_.model, options);
        optimum_.objective = measure(plan_.goal, *optimum_.model, optimum_.outcome);
        if (optimum_.outcome.replications == 0) {
            optimum_.objective = {optimum_.objective_in_search, NAN};
            return;
        }
        for (const Limit& limit : plan_.limits) {
            const Estimate value = measure(limit.name, *optimum_.model, optimum_.outcome);
            const double excess = limit.excess(value.mean);
            optimum_.constraints.push_back({limit.text, value, excess <= 0});
            optimum_.feasible = optimum_.feasible && (excess <= 0 || excess < value.half_width);
        }
    }

    void list_trials(const SearchSpace& space, const TrialLog& log) {
        for (const Verdict& verdict : log.verdicts()) {
            const std::vector<Assignment> settings = space.parameters(verdict.point);
            Optimum::Trial trial{verdict.point, verdict.failure ? NAN : plan_.sign * verdict.cost,
                                 verdict.violation == 0};
            for (size_t i = 0; i < settings.size(); ++i)
                trial.values[i] = settings[i].number.value_or(verdict.point[i]);
            optimum_.trials.push_back(std::move(trial));
            if (!verdict.failure || optimum_.failed_trials++ > 0) continue;
            optimum_.first_failure = verdict.failure;
            optimum_.first_failure->message.insert(0, "with " + describe(settings) + ":\n");
        }
    }

    const Model& model_;
    ResultNames names_;
    ExperimentPlan plan_;
    const ReplicateOptions& options_;
    Workforce crew_;
    uint64_t budget_;
    uint64_t seed_;
    std::atomic<uint64_t> finished_ = 0;
    Optimum optimum_;
};

}  // namespace

Optimum optimize(const Model& model, const Experiment& experiment, const ReplicateOptions& options) {
    return Optimizer(model, experiment, options).run();
}

}  // namespace sluice
