#include "experiment/warmup.h"

#include <sluice/holder.h>

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

constexpr size_t pilot_looks = 1000;
constexpr uint64_t most_pilots = 5;
constexpr size_t most_pilot_series = 20;

/// Series of equal length: first the items inside, then other elements' averages over each stretch.
using PilotSeries = std::vector<std::vector<double>>;

class Pilot final : private Results {
public:
    PilotSeries fly(const Model& model, uint64_t number, const std::atomic<bool>* cancel) {
        const std::unique_ptr<Run> run = model.make_run();
        // Another seed keeps the choice independent of the replications that it is used on.
        run->reset(model.seed() + 1, number);
        for (look_ = 0; look_ < pilot_looks && !run->over(); ++look_) {
            const auto time = static_cast<Tick>(__int128_t{model.settings().until} * (look_ + 1) / pilot_looks);
            while (run->advance(time, 2048) && run->now() < time && !is_set(cancel)) continue;
            if (is_set(cancel)) break;
            next_ = 1;
            series_.front().push_back(0);
            run->report(*this);
        }
        return std::move(series_);
    }

private:
    bool begin(std::string_view /*owner*/, const Element* element) override {
        if (element == nullptr) return false;
        if (!element->type().traits.holds_items) return next_ < most_pilot_series;
        series_.front().back() += static_cast<const Holder*>(element)->content();
        return false;
    }

    void add(std::string_view name, double value, Absent /*absent*/) override {
        if (!name.ends_with(".mean") || next_ == most_pilot_series) return;
        series_.resize(std::max(series_.size(), next_ + 1));
        const double area = std::isfinite(value) ? value * static_cast<double>(look_ + 1) : areas_.at(next_);
        series_[next_].push_back(area - std::exchange(areas_.at(next_), area));
        ++next_;
    }

    PilotSeries series_{{}};
    std::array<double, most_pilot_series> areas_{};
    size_t look_ = 0;
    size_t next_ = 0;
};

}  // namespace

size_t mser5(std::span<const double> series) {
    constexpr size_t batch = 5;
    const size_t batches = series.size() / batch;
    Moments rest;
    size_t best = 0;
    double least = INFINITY;
    for (size_t first = batches; first-- > 0;) {
        double sum = 0;
        for (const double value : series.subspan(first * batch, batch)) sum += value;
        rest.add(sum / batch);
        const auto n = static_cast<double>(rest.count());
        // What is only rounding counts as none, so that the earliest point at which a series is flat wins.
        const double variance = rest.variance() > 1e-16 * rest.mean() * rest.mean() ? rest.variance() : 0;
        const double error = variance * (n - 1) / (n * n);
        if (first <= batches / 2 && error <= least) {
            least = error;
            best = first;
        }
    }
    return best * batch;
}

FoundWarmup find_warmup(const Model& model, const Workforce& crew, const std::atomic<bool>* cancel) {
    std::vector<PilotSeries> pilots(std::min(model.replications(), most_pilots));
    share_out(crew.here(), pilots.size(), 1,
              [&](size_t i, const Workforce& /*share*/) { pilots[i] = Pilot().fly(model, i + 1, cancel); });
    FoundWarmup found;
    for (size_t which = 0; which < pilots.front().size() && !is_set(cancel); ++which) {
        std::vector<double> sum = pilots.front()[which];
        for (const PilotSeries& pilot : std::span(pilots).subspan(1)) {
            sum.resize(std::min(sum.size(), which < pilot.size() ? pilot[which].size() : 0));
            for (size_t i = 0; i < sum.size(); ++i) sum[i] += pilot[which][i];
        }
        const size_t dropped = mser5(sum);
        found.settled = found.settled && (dropped == 0 || dropped + 10 < sum.size() / 2);
        found.length =
            std::max(found.length, static_cast<Tick>(__int128_t{model.settings().until} * dropped / pilot_looks));
    }
    return found;
}

std::shared_ptr<const Model> with_warmup_found(const Model& model, const std::atomic<bool>* cancel) {
    if (!lacks_warmup(model)) return nullptr;
    return model.with({.warmup = find_warmup(model, Workforce({}), cancel).length});
}

}  // namespace sluice
