// The charts of one set of replications.
#include <fmt/format.h>
#include <sluice/model.h>

#include <map>

#include "report/findings.h"
#include "report/html/flow_chart.h"
#include "report/html/plot.h"
#include "report/text_table.h"

namespace sluice::html {
namespace {

constexpr size_t most_bars = 12;
using Curve = Outcome::Curve;

std::string of_how_many(size_t all, std::string_view which) {
    return all > most_bars ? fmt::format("The {} {} of {}.", most_bars, which, all) : "";
}

std::string_view state_colour(std::string_view state, size_t& others) {
    constexpr std::array<std::string_view, 5> spare{"#8e5aa8", colour::green, "#8c6d31", "#17a2b8", "#d377a8"};
    const std::map<std::string_view, std::string_view> known{{"busy", colour::blue},
                                                             {"idle", "#dfe4e9"},
                                                             {"blocked", colour::orange},
                                                             {"breakdown", colour::red},
                                                             {"off_shift", colour::muted}};
    return known.contains(state) ? known.at(state) : spare.at(others++ % spare.size());
}

std::optional<Chart> states_chart(const Outcome& outcome, const Findings& findings) {
    constexpr std::string_view prefix = "state.";
    Owners owners = findings.workers;
    for (const Outcome::Owner& owner : outcome.owners) {
        if (owner.type != nullptr && !owner.type->traits.works) owners.push_back(&owner);
    }
    std::erase_if(owners, [&](const Outcome::Owner* owner) { return !outcome.find(*owner, "state.idle"); });
    const std::string note =
        "One with several places is busy while any of them is. " + of_how_many(owners.size(), "busiest");
    owners.resize(std::min(owners.size(), most_bars));
    std::vector<LegendEntry> states;
    size_t others = 0;
    double left = 0;
    for (const Outcome::Owner* owner : owners) {
        left = std::max(left, Canvas::width_of(shorten(owner->name, 22)) + 14);
        for (const Outcome::Figure& figure : owner->figures) {
            const std::string_view name = outcome.names[figure.name];
            if (!name.starts_with(prefix) || !(figure.moments.mean() > 0)) continue;
            const std::string state(name.substr(prefix.size()));
            if (std::ranges::find(states, state, &LegendEntry::label) == states.end())
                states.push_back({state, state_colour(state, others)});
        }
    }
    if (states.empty()) return std::nullopt;
    std::ranges::stable_sort(states, {}, [](const LegendEntry& one) {
        return one.label == "busy" ? 0 : one.label == "idle" ? 2 : 1;
    });

    Canvas canvas;
    double y = canvas.legend({left, 0}, half_width - left, states) + 6;
    for (const Outcome::Owner* owner : owners) {
        canvas.text({left - 10, y + 10}, shorten(owner->name, 22), {"end", colour::ink});
        double x = left;
        for (const auto& [state, fill] : states) {
            const auto share = outcome.find(*owner, std::string(prefix) + state);
            if (!share || !(share->mean > 0)) continue;
            const double width = share->mean * (half_width - left);
            canvas.box({x, y}, {width, 20}, fill, fmt::format("{}: {}", state, format_share(share)));
            if (width > 30)
                canvas.text({x + width / 2, y + 10}, fmt::format("{:.0f}%", 100 * share->mean),
                            {"middle", state == "idle" ? colour::ink : "#fff", 11});
            x += width;
        }
        y += 26;
    }
    const std::string title = "How each station spends its time";
    return Chart{"states", title, note, canvas.svg({half_width, y}, title)};
}

std::optional<Chart> waiting_chart(const Model& model, const Outcome& outcome, const Findings& findings) {
    std::vector<IntervalRow> rows;
    for (const Outcome::Owner* queue : findings.queues) {
        const auto wait = outcome.find(*queue, "stay.mean");
        if (wait && std::isfinite(wait->mean))
            rows.push_back({queue->name, *wait, grows_without_bound(outcome, *queue) ? colour::red : "#f0b35e"});
    }
    if (rows.empty()) return std::nullopt;
    std::ranges::stable_sort(rows, std::greater(), [](const IntervalRow& row) { return row.value.mean; });
    const std::string note = of_how_many(rows.size(), "longest");
    rows.resize(std::min(rows.size(), most_bars));
    return interval_chart({"waiting", fmt::format("Mean wait ({})", model.time_unit()), note}, rows, true);
}

Chart histogram_chart(const Model& model, const Outcome::Histogram& histogram) {
    double total = 0;
    bool whole = true;
    for (const auto& [value, count] : histogram.bins) {
        total += static_cast<double>(count);
        whole = whole && value == std::floor(value);
    }
    const auto percentile = [&](double share) {
        double below = 0;
        return std::ranges::find_if(
                   histogram.bins,
                   [&](const Tally::Bin& bin) { return (below += static_cast<double>(bin.count)) >= share * total; })
            ->value;
    };
    const double top = percentile(total < 200 ? 1 : 0.995);
    Bins bins(histogram.bins.front().value, top, 40, whole ? 1 : 0);
    for (const auto& [value, count] : histogram.bins) bins.add(value, static_cast<double>(count));
    const bool is_time =
        histogram.name.find(".flow_time") != std::string::npos || histogram.name.find(".stay") != std::string::npos;
    Plot plot = bins.plot(total, is_time ? std::string(model.time_unit()) : "", half_width);
    if (histogram.bins.size() > 5) {
        plot.marker(percentile(0.5), "half within " + format_figure(percentile(0.5), 3));
        plot.marker(percentile(0.95), "95% within " + format_figure(percentile(0.95), 3), 1);
    }
    std::string note = format_count(static_cast<uint64_t>(total), "observation");
    const double largest = histogram.bins.back().value;
    note += largest > bins.edge(bins.counts.size())
                ? fmt::format("; a few lie beyond the chart, up to {}.", format_figure(largest, 3))
                : ".";
    return plot.chart("histogram", histogram.name, note);
}

Axis time_axis(const Model& model) {
    Axis axis{fmt::format("time ({})", model.time_unit())};
    if (const auto start = model.settings().start) axis.calendar.emplace(*start, model.settings().seconds_per_unit);
    return axis;
}

Chart curve_chart(const Model& model, const Outcome& outcome, const Curve& curve) {
    Axis x = time_axis(model);
    Axis y;
    std::vector<Spot> first;
    // Counts change in jumps; other values are taken to move between their records.
    const bool jumps =
        std::ranges::all_of(curve.first, [](Curve::Point point) { return point.value == std::floor(point.value); });
    for (const auto& [time, value] : curve.first) {
        if (jumps && !first.empty()) first.push_back({time, first.back().y});
        first.push_back({time, value});
    }
    if (jumps && !first.empty()) first.push_back({std::max(first.back().x, outcome.end_time.mean()), first.back().y});
    std::vector<Spot> mean;
    std::vector<Spot> outline;
    for (const Curve::Band& band : curve.band) {
        mean.push_back({band.time, band.mean});
        outline.insert(outline.begin() + static_cast<ptrdiff_t>(mean.size() - 1),
                       {{band.time, band.high}, {band.time, band.low}});
    }
    const bool banded = std::ranges::any_of(curve.band, [](const Curve::Band& band) { return band.high > band.low; });
    // A busy single run would hide the band.
    if (banded && first.size() > 1500) first.clear();
    for (const std::vector<Spot>* spots : {&first, &outline, &mean}) {
        for (const Spot spot : *spots) {
            x.cover(spot.x);
            y.cover(spot.y);
        }
    }
    std::vector<LegendEntry> legend;
    if (banded) legend = {{"mean", colour::blue}, {"nine replications in ten", colour::pale_blue}};
    if (banded && !first.empty()) legend.push_back({"the first replication", colour::muted});
    Plot plot({full_width, 250}, x, y, legend);
    if (banded) plot.band(outline, colour::pale_blue);
    plot.curve(first, banded ? Pen{colour::muted, 0.8} : Pen{colour::blue, first.size() > 1500 ? 0.9 : 1.6});
    if (banded) plot.curve(mean, {colour::blue, 2});
    if (outcome.warmup > 0) plot.marker(outcome.warmup, "end of warm-up");
    const std::string note = outcome.replications > 200 && banded             ? "From the first 200 replications."
                             : outcome.replications > 1 && curve.band.empty() ? "The first replication."
                                                                              : "";
    return plot.chart("curve", curve.name + " over time", note);
}

Chart hydrograph(const Model& model, const Curve& simulated, const Curve& observed, Spot window, std::string title,
                 std::string note) {
    Axis x = time_axis(model);
    Axis y;
    y.cover(0);
    const auto spots_of = [&](const Curve& curve) {
        std::vector<Spot> spots;
        for (const auto& [time, value] : curve.first) {
            if (time < window.x || time > window.y) continue;
            // Observations that are missing for long leave a gap.
            const double usual =
                (curve.first.back().time - curve.first.front().time) / static_cast<double>(curve.first.size());
            if (!spots.empty() && time - spots.back().x > 8 * usual) spots.push_back({NAN, NAN});
            spots.push_back({time, value});
            x.cover(time);
            y.cover(value);
        }
        return spots;
    };
    const std::vector<Spot> measured = spots_of(observed);
    const std::vector<Spot> modelled = spots_of(simulated);
    Plot plot({full_width, 260}, x, y, {{"observed", colour::ink}, {"simulated", colour::orange}});
    const double width = measured.size() > 1000 ? 0.8 : 1.5;
    plot.curve(measured, {colour::ink, width});
    plot.curve(modelled, {colour::orange, width});
    return plot.chart("hydrograph", std::move(title), std::move(note));
}

void add_hydrographs(std::vector<Chart>& charts, const Model& model, const Outcome& outcome, const Curve& simulated) {
    const auto observed = std::ranges::find_if(outcome.curves, [&](const Curve& one) {
        return one.role == Curve::Role::observed && one.name == simulated.name;
    });
    if (observed == outcome.curves.end()) return;
    const auto score = [&](const char* name) {
        return format_figure(outcome.find(simulated.name + name).value_or(Estimate{NAN, NAN}).mean, 4);
    };
    charts.push_back(hydrograph(model, simulated, *observed, {-INFINITY, INFINITY},
                                simulated.name + ": simulated and observed",
                                fmt::format("NSE {}, KGE {}; 1 is a perfect match.", score(".nse"), score(".kge"))));
    const std::vector<Curve::Point>& points = observed->first;
    constexpr size_t close_up = 365;
    if (points.size() < 3 * close_up) return;
    const size_t peak = std::ranges::max_element(points, {}, &Curve::Point::value) - points.begin();
    const size_t from = std::min(peak - std::min(peak, close_up / 3), points.size() - 1 - close_up);
    charts.push_back(hydrograph(model, simulated, *observed, {points[from].time, points[from + close_up].time},
                                simulated.name + ": around the highest peak", ""));
}

}  // namespace
}  // namespace sluice::html

namespace sluice {

std::vector<Chart> charts_of(const Model& model, const Outcome& outcome) {
    const Findings findings(outcome);
    std::vector<Chart> charts;
    for (const auto& chart : {html::flow_chart(model, outcome), html::states_chart(outcome, findings),
                              html::waiting_chart(model, outcome, findings)}) {
        if (chart) charts.push_back(*chart);
    }
    for (const Outcome::Histogram& histogram : outcome.histograms) {
        if (histogram.bins.size() > 1) charts.push_back(html::histogram_chart(model, histogram));
    }
    for (const Outcome::Curve& curve : outcome.curves) {
        if (curve.role == Outcome::Curve::Role::simulated) html::add_hydrographs(charts, model, outcome, curve);
    }
    for (const Outcome::Curve& curve : outcome.curves) {
        if (curve.role == Outcome::Curve::Role::watched) charts.push_back(html::curve_chart(model, outcome, curve));
    }
    return charts;
}

}  // namespace sluice
