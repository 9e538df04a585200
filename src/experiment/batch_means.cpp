#include "experiment/batch_means.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sluice {
namespace {

bool is_average(std::string_view name) {
    return name == "mean" || name.ends_with(".mean") || name == "utilization" || name == "throughput" ||
           name.starts_with("state.");
}

bool is_total(std::string_view name) {
    constexpr std::array totals{"entered", "exited", "created", "refused", "reneged",
                                "emitted", "count",  "sum",     "distance"};
    return std::ranges::find(totals, name) != totals.end();
}

/// What each batch alone says of the whole run's figure. For an average over items this weighs each batch by its
/// items, as the variance of a ratio should.
std::vector<double> batch_values(std::span<const double> running, bool average) {
    std::vector<double> values;
    double before = 0;
    for (const double figure : running) {
        const double sum = figure * static_cast<double>(average ? values.size() + 1 : running.size());
        values.push_back(sum - std::exchange(before, sum));
    }
    return values;
}

/// Whether neighbours are more alike than chance allows one time in a thousand (von Neumann's ratio).
bool are_correlated(std::span<const double> values, double variance) {
    const auto n = static_cast<double>(values.size());
    double steps = 0;
    for (size_t i = 1; i < values.size(); ++i) steps += std::pow(values[i] - values[i - 1], 2);
    return 1 - steps / (2 * (n - 1) * variance) > 3.09 * std::sqrt((n - 2) / (n * n - 1));
}

}  // namespace

BatchMeans::BatchMeans(const Model& model, const ReplicateOptions& options)
    : settings_(model.settings()), batches_(options.batches), selection_(options.only) {
    if (batches_ < 2) throw ModelError("one batch gives no interval", "ask for 10 to 30");
    if (settings_.until == never) throw ModelError("batches need a run of known length", "add run: {until: TIME}");
    if (options.start) throw ModelError("batches cannot be combined with saving or resuming a run");
    if (options.replications.value_or(1) != 1 || !options.precision.empty()) {
        throw ModelError("batches divide one replication", "leave out --reps and --precision");
    }
}

Tick BatchMeans::end_of(unsigned batch) const {
    const __int128_t observed = settings_.until - settings_.warmup;
    return settings_.warmup + static_cast<Tick>(observed * batch / batches_);
}

void BatchMeans::note(Run& run) {
    run.report(*this);
    ++noted_;
}

bool BatchMeans::begin(std::string_view owner, const Element* /*element*/) {
    prefix_.assign(owner).append(".");
    // An output may be any formula, so nothing says what a part of the run adds to it.
    return !owner.empty() && selection_.share_of(prefix_) != Selection::Share::none;
}

void BatchMeans::add(std::string_view name, double value, Absent absent) {
    if (!is_average(name) && !is_total(name)) return;
    std::vector<double>& running = running_[prefix_ + std::string(name)];
    running.resize(noted_, absent == Absent::zero ? 0 : undefined);
    running.push_back(value);
}

void BatchMeans::apply(Outcome& outcome) const {
    if (outcome.cancelled) return;
    if (outcome.end_time.mean() != to_units(settings_.until)) {
        outcome.warnings.emplace_back("the run stopped before its last batch ended, so it has no intervals");
        return;
    }
    outcome.batches = batches_;
    std::string correlated;
    for (Outcome::Owner& owner : outcome.owners) {
        for (Outcome::Figure& figure : owner.figures) {
            const auto found = running_.find(outcome.full_name(owner, figure));
            if (found == running_.end() || found->second.size() != noted_) continue;
            std::vector<double> running = found->second;
            running.push_back(figure.moments.mean());
            if (!std::ranges::all_of(running, [](double value) { return std::isfinite(value); })) continue;
            const std::vector<double> values = batch_values(running, is_average(outcome.names[figure.name]));
            figure.moments = {};
            for (const double value : values) figure.moments.add(value);
            figure.moments.set_mean(running.back());
            const double variance = figure.moments.variance();
            const bool varies = variance > 1e-18 * running.back() * running.back();
            if (correlated.empty() && varies && are_correlated(values, variance)) correlated = found->first;
        }
    }
    if (correlated.empty()) return;
    outcome.warnings.push_back(fmt::format(
        "each batch of {} follows the one before, so intervals are too narrow: run for longer, or use fewer batches",
        correlated));
}

}  // namespace sluice
