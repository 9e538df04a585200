#include "experiment/curves.h"

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

constexpr size_t most_curves_of_a_role = 12;
constexpr size_t band_times = 241;
/// Forty years of days.
constexpr size_t most_curve_points = 15'000;

/// Keeps the lowest and the highest point of each short stretch of time.
void thin(std::vector<Outcome::Curve::Point>& points) {
    constexpr double stretches = 2000;
    const double stretch = (points.back().time - points.front().time) / stretches;
    std::vector<Outcome::Curve::Point> kept;
    for (auto from = points.begin(); from != points.end();) {
        const auto to = std::find_if(from + 1, points.end(), [&](auto one) { return one.time > from->time + stretch; });
        const auto [low, high] = std::ranges::minmax_element(from, to, {}, &Outcome::Curve::Point::value);
        kept.push_back(*std::min(low, high));
        if (low != high) kept.push_back(*std::max(low, high));
        from = to;
    }
    points = std::move(kept);
}

Outcome::Curve::Band band_of(double time, std::vector<double>& values) {
    std::ranges::sort(values);
    Moments moments;
    for (const double value : values) moments.add(value);
    const size_t tail = values.size() / 20;
    return {time, moments.mean(), values[tail], values[values.size() - 1 - tail]};
}

}  // namespace

void CurveKeeper::add(const Batch& batch) {
    for (const Batch::Point& point : batch.points) add_point(point);
    for (const Outcome::Histogram& histogram : batch.histograms) {
        auto found = std::ranges::find_if(histograms_, [&](const auto& one) { return one.first == histogram.name; });
        if (found == histograms_.end()) {
            if (histograms_.size() == most_histograms) continue;
            found = histograms_.insert(found, {histogram.name, {}});
        }
        for (const Tally::Bin& bin : histogram.bins) {
            if (std::isfinite(bin.value)) found->second[bin.value] += bin.count;
        }
    }
}

void CurveKeeper::add_point(const Batch::Point& point) {
    const auto same_role = [&](const Kept& kept) { return kept.curve.role == point.role; };
    auto kept =
        std::ranges::find_if(curves_, [&](auto& one) { return same_role(one) && one.curve.name == point.name; });
    if (kept == curves_.end()) {
        if (std::ranges::count_if(curves_, same_role) == most_curves_of_a_role) return;
        kept = curves_.insert(kept, Kept{{std::string(point.name), point.role}});
    }
    if (point.index == 0 && std::isfinite(point.value)) {
        kept->curve.first.push_back({to_units(point.time), point.value});
        if (kept->curve.first.size() > most_curve_points) thin(kept->curve.first);
    }
    if (until_ == never || point.role != Outcome::Curve::Role::watched) return;
    if (point.index != kept->replication) {
        fill_grid(*kept, never);
        kept->replication = point.index;
        kept->filled = 0;
        kept->held = undefined;
    }
    fill_grid(*kept, point.time);
    kept->held = point.value;
}

Tick CurveKeeper::grid_time(size_t index) const {
    return static_cast<Tick>(static_cast<__int128_t>(until_) * index / (band_times - 1));
}

void CurveKeeper::fill_grid(Kept& kept, Tick time) const {
    kept.grid.resize(band_times);
    for (; kept.filled < band_times && grid_time(kept.filled) < time; ++kept.filled) {
        if (std::isfinite(kept.held)) kept.grid[kept.filled].push_back(kept.held);
    }
}

void CurveKeeper::finish(Outcome& outcome) && {
    // A replication that stopped early has no value to give for the time after.
    const bool all_whole = outcome.end_time.mean() == to_units(until_);
    for (Kept& kept : curves_) {
        if (kept.replication > 0 && all_whole) {
            fill_grid(kept, never);
            for (size_t i = 0; i < band_times; ++i) {
                if (!kept.grid[i].empty()) kept.curve.band.push_back(band_of(to_units(grid_time(i)), kept.grid[i]));
            }
        }
        if (!kept.curve.first.empty() || !kept.curve.band.empty()) outcome.curves.push_back(std::move(kept.curve));
    }
    for (const auto& [name, counts] : histograms_) {
        if (counts.empty()) continue;
        outcome.histograms.push_back({name, {}});
        for (const auto& [value, count] : counts) outcome.histograms.back().bins.push_back({value, count});
    }
}

}  // namespace sluice
