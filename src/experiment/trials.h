// Trying points of a search space on a model.
#pragma once

#include <map>

#include "experiment/plan.h"

namespace sluice {

/// For each factor: the number of a level, or for a continuous one a share of its range from 0 to 1.
using SearchPoint = std::vector<double>;

/// How a point did.
struct Verdict {
    SearchPoint point;
    double cost = INFINITY;       ///< The goal, with the sign that makes lower better.
    double violation = INFINITY;  ///< The sum of the excesses above 0.
    /// For each limit, how far past it the result is, as a share of the bound.
    std::vector<double> excesses;
    bool nearly_feasible = false;  ///< Chance could explain every excess.
    std::optional<Failure> failure;
    std::exception_ptr error;

    [[nodiscard]] bool beats(const Verdict& other) const {
        return std::pair(violation, cost) < std::pair(other.violation, other.cost);
    }
};

/// What is searched. Threads share it.
class SearchSpace {
public:
    /// Unwinds a search that was cancelled or has spent its budget.
    struct Stop {};

    /// It counts its trials in `finished`.
    SearchSpace(const Model& model, const ExperimentPlan& plan, ReplicateOptions options, bool random,
                std::atomic<uint64_t>& finished);

    [[nodiscard]] const std::vector<Factor>& factors() const { return plan_.factors; }
    [[nodiscard]] bool random() const { return random_; }
    [[nodiscard]] bool constrained() const { return !plan_.limits.empty(); }
    [[nodiscard]] uint64_t replications() const { return options_.replications.value_or(model_.replications()); }
    [[nodiscard]] bool cancelled() const { return is_set(options_.cancel); }

    [[nodiscard]] std::vector<Assignment> parameters(const SearchPoint& point) const;
    [[nodiscard]] SearchPoint from_unit_cube(SearchPoint shares) const;
    /// The parameters' values in the model, if all lie in the space.
    [[nodiscard]] std::optional<SearchPoint> own_point() const;
    /// The largest gap along any axis, as a share of it.
    [[nodiscard]] double distance(const SearchPoint& one, const SearchPoint& other) const;

    /// Runs each point on the same random numbers. With `cautious`, a limit must hold for the whole interval.
    /// After a cancel it gives only those that had finished.
    std::vector<Verdict> judge(std::span<const SearchPoint> points, const Workforce& crew, bool cautious);
    /// Later points get these replications.
    void use(uint64_t seed, uint64_t replications);

private:
    [[nodiscard]] Verdict judge_one(const SearchPoint& point, const Workforce& crew, bool cautious) const;

    const Model& model_;
    const ExperimentPlan& plan_;
    ReplicateOptions options_;
    bool random_;
    std::atomic<uint64_t>& finished_;
};

/// One line of search, with its own share of the budget, so that it goes the same way whatever runs beside it.
class TrialLog {
public:
    /// `earlier` holds verdicts that cost nothing to ask for again, and must not change meanwhile.
    TrialLog(SearchSpace& space, uint64_t budget, const TrialLog* earlier = nullptr)
        : space_(&space), budget_(budget), earlier_(earlier) {}

    /// The best of `points`, of which there is at least one. Throws Stop if the budget does not cover all.
    Verdict best_of(std::span<const SearchPoint> points, const Workforce& crew);
    Verdict judge(const SearchPoint& point, const Workforce& crew) { return best_of(std::span(&point, 1), crew); }
    void take(const TrialLog& other);

    [[nodiscard]] const SearchSpace& space() const { return *space_; }
    [[nodiscard]] const std::vector<Verdict>& verdicts() const { return verdicts_; }
    [[nodiscard]] uint64_t left() const { return budget_ - verdicts_.size(); }
    /// Those that did not fail, best first.
    [[nodiscard]] std::vector<Verdict> ranked() const;

private:
    [[nodiscard]] const Verdict* find(const SearchPoint& point) const;
    void add(Verdict verdict);

    SearchSpace* space_;
    uint64_t budget_;
    const TrialLog* earlier_;
    std::vector<Verdict> verdicts_;
    std::map<SearchPoint, size_t> places_;
};

}  // namespace sluice
