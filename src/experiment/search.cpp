#include "experiment/search.h"

#include <cmath>

#include "experiment/descent.h"

namespace sluice {
namespace {

/// Fixed, so that the search goes the same way on any number of threads.
constexpr size_t descents_at_once = 2;

/// Empty if a factor is continuous or there are more than `most`.
std::vector<SearchPoint> every_point(const std::vector<Factor>& factors, uint64_t most) {
    std::vector<SearchPoint> points(1);
    for (const Factor& factor : factors) {
        if (factor.continuous() || factor.count > most / points.size()) return {};
        for (const SearchPoint& start : std::exchange(points, {})) {
            for (uint64_t level = 0; level < factor.count; ++level) {
                points.emplace_back(start).push_back(static_cast<double>(level));
            }
        }
    }
    return points;
}

class MultiStart {
public:
    MultiStart(SearchSpace& space, TrialLog& log, const Workforce& crew, uint64_t seed)
        : space_(space), log_(log), crew_(crew), seed_(seed), axes_(space.factors().size()) {}

    bool run() {
        const uint64_t kept_for_polish = log_.left() / 6;
        if (const std::optional<SearchPoint> own = space_.own_point()) sample_.push_back(*own);
        bool agreed = false;
        for (size_t idle_rounds = 0; !agreed && log_.left() > kept_for_polish && idle_rounds < 3;) {
            const uint64_t left = log_.left();
            std::vector<Verdict> starts = choose_starts();
            if (starts.empty()) {
                sample_more();
                starts = choose_starts();
            }
            descend_from(starts, log_.left() - std::min(log_.left(), kept_for_polish));
            if (space_.cancelled()) return false;
            agreed = two_agree();
            idle_rounds = log_.left() == left ? idle_rounds + 1 : 0;
        }
        const std::vector<Verdict> ranked = log_.ranked();
        if (ranked.empty()) return false;
        if (!agreed || met_failure_) descend(log_, crew_, ranked.front(), Descent::simplex, spread_);
        return true;
    }

private:
    void sample_more() {
        const size_t count = std::clamp<uint64_t>(log_.left() / 3, 1, 8 * (axes_ + 1));
        for (SearchPoint& shares : latin_hypercube(count, axes_, seed_++)) {
            sample_.push_back(space_.from_unit_cube(std::move(shares)));
        }
        log_.best_of(sample_, crew_);
        candidates_.clear();
        std::vector<double> costs;
        for (const SearchPoint& point : sample_) {
            if (Verdict verdict = log_.judge(point, crew_); !verdict.failure) {
                costs.push_back(verdict.cost);
                candidates_.push_back(std::move(verdict));
            }
        }
        if (costs.empty()) return;
        std::ranges::stable_sort(candidates_, &Verdict::beats);
        candidates_.resize((candidates_.size() + 1) / 2);
        std::ranges::sort(costs);
        const double spread = costs[costs.size() / 2] - costs.front();
        spread_ = spread > 0 ? spread : std::max(costs.back() - costs.front(), 1e-300) + std::abs(costs.front()) * 1e-3;
    }

    /// The best points of the sample that are not near where a descent has begun or ended.
    std::vector<Verdict> choose_starts() {
        std::vector<Verdict> starts;
        for (const Verdict& candidate : candidates_) {
            const auto near = [&](const SearchPoint& point) {
                return space_.distance(point, candidate.point) < apart_;
            };
            if (starts.size() == descents_at_once || std::ranges::any_of(visited_, near)) continue;
            starts.push_back(candidate);
            visited_.push_back(candidate.point);
        }
        if (starts.empty() && !candidates_.empty()) apart_ /= 2;
        return starts;
    }

    void descend_from(std::vector<Verdict> starts, uint64_t budget) {
        // A small budget is better spent on finishing one descent.
        if (starts.size() > 1 && budget < 30 * axes_) starts.resize(1);
        if (starts.empty()) return;
        std::vector<TrialLog> logs(starts.size(), TrialLog(space_, budget / starts.size(), &log_));
        std::vector<std::optional<Verdict>> ends(starts.size());
        share_out(crew_, starts.size(), space_.replications(), [&](size_t i, const Workforce& share) {
            try {
                ends[i] = descend(logs[i], share, starts[i], Descent::modelled, spread_);
            } catch (const SearchSpace::Stop&) {
                ends[i].reset();
            }
        });
        for (size_t i = 0; i < starts.size(); ++i) {
            log_.take(logs[i]);
            met_failure_ = met_failure_ || logs[i].ranked().size() < logs[i].verdicts().size();
            if (!ends[i]) continue;
            visited_.push_back(ends[i]->point);
            ends_.push_back(std::move(*ends[i]));
        }
    }

    [[nodiscard]] bool two_agree() const {
        if (ends_.empty()) return false;
        const Verdict best = log_.ranked().front();
        const auto agrees = [&](const Verdict& end) {
            if (space_.random() && space_.distance(end.point, best.point) < 0.05) return true;
            return end.violation == 0 && std::abs(end.cost - best.cost) <= (space_.random() ? 1e-2 : 1e-5) * spread_;
        };
        return best.violation == 0 && std::ranges::count_if(ends_, agrees) >= 2;
    }

    SearchSpace& space_;
    TrialLog& log_;
    const Workforce& crew_;
    uint64_t seed_;
    size_t axes_;
    double apart_ = 0.2;
    double spread_ = 1;
    bool met_failure_ = false;
    std::vector<SearchPoint> sample_;
    std::vector<Verdict> candidates_;  // The better half of the sample.
    std::vector<SearchPoint> visited_;
    std::vector<Verdict> ends_;
};

}  // namespace

bool search(SearchSpace& space, TrialLog& log, const Workforce& crew, uint64_t seed) {
    try {
        const std::vector<SearchPoint> all = every_point(space.factors(), log.left());
        if (all.empty()) return MultiStart(space, log, crew, seed).run();
        log.best_of(all, crew);
        return true;
    } catch (const SearchSpace::Stop&) {
        return false;
    }
}

}  // namespace sluice
