#include "experiment/trials.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace sluice {
namespace {

/// Over a range such as 10..2500 it is the ratio that matters: 10 to 20 is as large a change as 1250 to 2500.
bool is_logarithmic(const Factor& factor) { return factor.low > 0 && factor.high >= 10 * factor.low; }

double value_at(const Factor& factor, double share) {
    if (!is_logarithmic(factor) || share <= 0 || share >= 1)
        return std::lerp(factor.low, factor.high, std::clamp(share, 0.0, 1.0));
    return std::min(factor.low * std::pow(factor.high / factor.low, share), factor.high);
}

double share_at(const Factor& factor, double value) {
    return is_logarithmic(factor) ? std::log(value / factor.low) / std::log(factor.high / factor.low)
                                  : (value - factor.low) / (factor.high - factor.low);
}

}  // namespace

SearchSpace::SearchSpace(const Model& model, const ExperimentPlan& plan, ReplicateOptions options, bool random,
                         std::atomic<uint64_t>& finished)
    : model_(model), plan_(plan), options_(std::move(options)), random_(random), finished_(finished) {
    options_.keep = nullptr;
    options_.charts = false;
    options_.only = plan.results_needed;
    // With no pattern every result would be collected.
    options_.only.push_back(plan.goal);
}

void SearchSpace::use(uint64_t seed, uint64_t replications) {
    options_.seed = seed;
    options_.replications = replications;
}

std::vector<Assignment> SearchSpace::parameters(const SearchPoint& point) const {
    std::vector<Assignment> settings;
    for (const Factor& factor : factors()) {
        const double place = point[settings.size()];
        settings.push_back(factor.continuous() ? factor.at(value_at(factor, place))
                                               : factor.level(static_cast<uint64_t>(place)));
    }
    return settings;
}

SearchPoint SearchSpace::from_unit_cube(SearchPoint shares) const {
    for (size_t i = 0; i < shares.size(); ++i) {
        const auto levels = static_cast<double>(factors()[i].count);
        if (levels > 0) shares[i] = std::min(std::floor(shares[i] * levels), levels - 1);
    }
    return shares;
}

std::optional<SearchPoint> SearchSpace::own_point() const {
    SearchPoint point;
    for (const Factor& factor : factors()) {
        const double value = measure(factor.name, model_, {}).mean;
        if (!factor.list.empty()) {
            const auto same = [&](const std::string& text) { return assign("", text).number == value; };
            point.push_back(
                static_cast<double>((std::ranges::find_if(factor.list, same) - factor.list.begin()) % factor.count));
        } else if (!(value >= factor.low && value <= factor.high)) {
            return std::nullopt;
        } else if (factor.continuous()) {
            point.push_back(share_at(factor, value));
        } else {
            point.push_back(factor.step == 0 ? 0 : std::floor((value - factor.low) / factor.step + 1e-9));
        }
    }
    return point;
}

double SearchSpace::distance(const SearchPoint& one, const SearchPoint& other) const {
    double largest = 0;
    for (size_t i = 0; i < one.size(); ++i) {
        largest =
            std::max(largest, std::abs(one[i] - other[i]) / std::max(static_cast<double>(factors()[i].count), 1.0));
    }
    return largest;
}

Verdict SearchSpace::judge_one(const SearchPoint& point, const Workforce& crew, bool cautious) const {
    std::vector<Assignment> settings = parameters(point);
    const std::shared_ptr<const Model> variant = variant_of(model_, settings);
    const Outcome outcome = replicate(*variant, crew.assigned(options_));
    if (outcome.cancelled) return {};
    Verdict verdict{point, plan_.sign * measure(plan_.goal, *variant, outcome).mean, 0, {}, true};
    if (!std::isfinite(verdict.cost)) {
        throw ModelError(fmt::format("'{}' has no finite value with {}", plan_.goal, describe(settings)),
                         "a mean of nothing is undefined: check the name, and that the run is long enough");
    }
    for (const Limit& limit : plan_.limits) {
        const Estimate value = measure(limit.name, *variant, outcome);
        const double width = std::isfinite(value.half_width) ? value.half_width : 0;
        const double excess = limit.excess(value.mean) + (cautious ? width : 0);
        verdict.excesses.push_back(std::min(excess / (limit.bound != 0 ? std::abs(limit.bound) : 1), 1e30));
        verdict.violation += std::max(verdict.excesses.back(), 0.0);
        verdict.nearly_feasible = verdict.nearly_feasible && excess <= 2 * width;
    }
    return verdict;
}

std::vector<Verdict> SearchSpace::judge(std::span<const SearchPoint> points, const Workforce& crew, bool cautious) {
    std::vector<Verdict> verdicts(points.size());
    share_out(crew, points.size(), replications(), [&](size_t index, const Workforce& share) {
        if (cancelled()) return;
        Verdict& verdict = verdicts[index];
        verdict.point = points[index];
        const std::optional<Failure> failure = failure_of([&] {
            try {
                verdict = judge_one(points[index], share, cautious);
            } catch (...) {
                verdict.error = std::current_exception();
                throw;
            }
        });
        verdict.failure = failure;
        ++finished_;
    });
    std::erase_if(verdicts, [](const Verdict& verdict) { return verdict.point.empty(); });
    return verdicts;
}

const Verdict* TrialLog::find(const SearchPoint& point) const {
    const auto found = places_.find(point);
    if (found != places_.end()) return &verdicts_[found->second];
    return earlier_ != nullptr ? earlier_->find(point) : nullptr;
}

void TrialLog::add(Verdict verdict) {
    if (places_.try_emplace(verdict.point, verdicts_.size()).second) verdicts_.push_back(std::move(verdict));
}

Verdict TrialLog::best_of(std::span<const SearchPoint> points, const Workforce& crew) {
    std::vector<SearchPoint> untried;
    std::set<SearchPoint> listed;
    for (const SearchPoint& point : points) {
        if (find(point) == nullptr && listed.insert(point).second) untried.push_back(point);
    }
    const bool covered = untried.size() <= left();
    untried.resize(std::min<uint64_t>(untried.size(), left()));
    // A continuous search ends right on a limit, where fresh replications would break it half the time.
    const bool cautious = std::ranges::any_of(space_->factors(), &Factor::continuous);
    for (Verdict& verdict : space_->judge(untried, crew, cautious)) add(std::move(verdict));
    if (!covered || (!untried.empty() && space_->cancelled())) throw SearchSpace::Stop();
    const Verdict* best = find(points.front());
    for (const SearchPoint& point : points) best = find(point)->beats(*best) ? find(point) : best;
    return *best;
}

void TrialLog::take(const TrialLog& other) {
    for (const Verdict& verdict : other.verdicts_) add(verdict);
}

std::vector<Verdict> TrialLog::ranked() const {
    std::vector<Verdict> ranked;
    std::ranges::copy_if(verdicts_, std::back_inserter(ranked), [](const Verdict& one) { return !one.failure; });
    std::ranges::stable_sort(ranked, &Verdict::beats);
    return ranked;
}

}  // namespace sluice
