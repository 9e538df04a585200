// The charts of sweeps, searches and fits.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/experiment_text.h"
#include "report/html/plot.h"

namespace sluice::html {
namespace {

constexpr size_t most_scenario_rows = 30;
constexpr size_t most_results_drawn = 8;
constexpr std::string_view halo = "#8fdcb4";
constexpr size_t most_dots = 1500;

/// With room for a dot at each end.
Axis padded(Axis axis) {
    const double margin = 0.05 * (axis.high - axis.low);
    if (margin > 0) axis = {axis.title, axis.low - margin, axis.high + margin, axis.whole};
    return axis;
}

Estimate result_of(const Scenario& scenario, const std::string& name) {
    return scenario.outcome.find(name).value_or(Estimate{NAN, NAN});
}

std::string_view colour_of(const Scenario& scenario, std::string_view usual) {
    return scenario.contender ? colour::green : scenario.feasible ? usual : colour::grey;
}

/// The values of one parameter, in the order in which they first come.
std::vector<std::string> levels_of(const Sweep& sweep, size_t parameter) {
    std::vector<std::string> levels;
    std::set<std::string> seen;
    for (const Scenario& one : sweep.scenarios) {
        if (seen.insert(one.parameters[parameter].text).second) levels.push_back(one.parameters[parameter].text);
    }
    return levels;
}

bool is_numeric(const Sweep& sweep, size_t parameter) {
    return std::ranges::all_of(sweep.scenarios,
                               [&](const Scenario& one) { return one.parameters[parameter].number || one.failure; });
}

/// A result against one parameter, with a line for each level of `split`, or only dots.
Chart response_chart(const Sweep& sweep, const std::string& result, size_t along, std::optional<size_t> split,
                     bool joined) {
    const std::vector<Assignment>& names = sweep.scenarios.front().parameters;
    std::vector<const Scenario*> shown;
    Axis x{names[along].name};
    Axis y;
    for (size_t i = 0; i < sweep.scenarios.size(); i += 1 + sweep.scenarios.size() / most_dots) {
        const Scenario& one = *shown.emplace_back(&sweep.scenarios[i]);
        x.cover(one.parameters[along].number.value_or(NAN));
        y.cover(result_of(one, result));
    }
    // An interval may reach below 0 where no result can.
    if (std::ranges::none_of(shown, [&](const Scenario* one) { return result_of(*one, result).mean < 0; }))
        y.low = std::max(y.low, 0.0);
    std::ranges::stable_sort(shown, {}, [&](const Scenario* one) { return one->parameters[along].number; });
    const std::vector<std::string> levels = split ? levels_of(sweep, *split) : std::vector<std::string>(1);
    constexpr std::array<std::string_view, 5> inks{colour::blue, colour::orange, "#8e5aa8", "#8c6d31", "#17a2b8"};
    std::vector<LegendEntry> legend;
    for (size_t i = 0; split && i < levels.size(); ++i)
        legend.push_back({shorten(names[*split].name + "=" + levels[i], 30), inks.at(i)});
    if (sweep.best) legend.push_back({"best, or may be", halo});
    if (!sweep.experiment.subject_to.empty()) legend.push_back({"breaks a limit", colour::grey});

    Plot plot({half_width, 240}, padded(x), y, legend);
    for (size_t i = 0; i < levels.size(); ++i) {
        std::vector<const Scenario*> members = shown;
        std::erase_if(members, [&](const Scenario* one) { return split && one->parameters[*split].text != levels[i]; });
        std::vector<Spot> line;
        for (const Scenario* one : members)
            line.push_back({one->parameters[along].number.value_or(NAN), result_of(*one, result).mean});
        if (joined) plot.curve(line, {inks.at(i), 1.2});
        for (size_t k = 0; k < members.size(); ++k) {
            const Estimate value = result_of(*members[k], result);
            if (members[k]->contender) plot.estimate(line[k].x, {value.mean, 0}, halo, {}, 8);
            plot.estimate(line[k].x, value, members[k]->feasible ? inks.at(i) : colour::grey,
                          label_of(*members[k]) + ": " + format_estimate(value), shown.size() > 60 ? 2.5 : 4);
        }
    }
    return plot.chart("scenarios", result);
}

Chart differences_chart(const Sweep& sweep, size_t result) {
    std::vector<IntervalRow> rows;
    for (const Scenario& one : sweep.scenarios) {
        if (&one == &sweep.scenarios[sweep.baseline]) continue;
        rows.push_back(
            {label_of(one), one.differences[result], is_clear(one.differences[result]) ? "#7fb0d9" : colour::rule});
    }
    return interval_chart(
        {"scenarios",
         fmt::format("{}: change from {}", sweep.compared[result], label_of(sweep.scenarios[sweep.baseline])),
         "Where the black line crosses 0, chance could explain the change."},
        rows, true, full_width);
}

void add_result_charts(std::vector<Chart>& charts, const Sweep& sweep, const std::string& result) {
    const size_t parameters = sweep.scenarios.front().parameters.size();
    const bool grid = !sweep.experiment.scenarios && sweep.experiment.samples == 0;
    for (size_t along = 0; grid && parameters <= 2 && along < parameters; ++along) {
        const size_t levels = levels_of(sweep, along).size();
        const size_t lines = sweep.scenarios.size() / levels;
        if (!is_numeric(sweep, along) || levels < 3 || lines > 5 || (lines > levels && is_numeric(sweep, 1 - along)))
            continue;
        charts.push_back(
            response_chart(sweep, result, along, parameters == 2 ? std::optional(1 - along) : std::nullopt, true));
        return;
    }
    if (sweep.scenarios.size() <= most_scenario_rows && sweep.experiment.samples == 0) {
        std::vector<IntervalRow> rows;
        for (const Scenario& one : sweep.scenarios)
            rows.push_back({label_of(one), result_of(one, result), colour_of(one, colour::blue)});
        charts.push_back(interval_chart({"scenarios", result}, rows, false));
        return;
    }
    for (size_t along = 0; along < parameters && charts.size() < 2 * most_results_drawn; ++along) {
        if (is_numeric(sweep, along)) charts.push_back(response_chart(sweep, result, along, std::nullopt, false));
    }
}

/// The worst trials would squeeze the good ones into a line.
Axis objective_axis(const Optimum& optimum, double sign) {
    std::vector<double> costs;
    for (const Optimum::Trial& trial : optimum.trials) {
        if (!std::isnan(trial.objective)) costs.push_back(sign * trial.objective);
    }
    std::ranges::sort(costs);
    Axis axis;
    for (size_t i = 0; i < costs.size() - (costs.size() > 40 ? costs.size() / 12 : 0); ++i) axis.cover(sign * costs[i]);
    axis.cover(optimum.objective_in_search);
    return axis;
}

template <class Place>
Plot trials_plot(const Optimum& optimum, Axis x, const Axis& y, double width, Place place) {
    for (size_t i = 0; i < optimum.trials.size(); ++i) x.cover(place(i));
    std::vector<LegendEntry> legend{{"trial", "#7fb0d9"}, {"best", colour::green}};
    if (!optimum.constraints.empty()) legend.push_back({"breaks a limit", colour::grey});
    Plot plot({width, 230}, padded(x), y, legend);
    for (size_t i = 0; i < optimum.trials.size(); i += 1 + optimum.trials.size() / most_dots) {
        const Optimum::Trial& trial = optimum.trials[i];
        if (trial.objective < y.low || trial.objective > y.high) continue;
        plot.estimate(place(i), {trial.objective, 0}, trial.feasible ? "#7fb0d9" : colour::grey, {},
                      optimum.trials.size() > 40 ? 2.5 : 4);
    }
    return plot;
}

}  // namespace
}  // namespace sluice::html

namespace sluice {

std::vector<Chart> charts_of(const Sweep& sweep) {
    std::vector<Chart> charts;
    for (size_t i = 0; i < std::min(sweep.compared.size(), html::most_results_drawn); ++i)
        html::add_result_charts(charts, sweep, sweep.compared[i]);
    const size_t count = sweep.scenarios.size();
    if (!sweep.compared.empty() && count > 1 && count <= html::most_scenario_rows &&
        sweep.scenarios[sweep.baseline].outcome.replications > 0) {
        charts.push_back(html::differences_chart(sweep, 0));
    }
    return charts;
}

std::vector<Chart> charts_of(const Optimum& optimum) {
    using namespace html;
    if (!optimum.model) return {};
    const double sign = optimum.experiment.maximize.empty() ? 1 : -1;
    const std::string goal = goal_of(optimum.experiment);
    const Axis y = objective_axis(optimum, sign);
    std::vector<Chart> charts;
    for (size_t which = 0; which < optimum.best.size(); ++which) {
        const Assignment& best = optimum.best[which];
        if (!best.number) continue;
        Plot plot =
            trials_plot(optimum, {best.name}, y, half_width, [&](size_t i) { return optimum.trials[i].values[which]; });
        plot.estimate(*best.number, {optimum.objective_in_search, 0}, colour::green, value_of(best), 5.5);
        charts.push_back(plot.chart("trials", fmt::format("{} by {}", goal, best.name)));
    }
    Plot plot = trials_plot(optimum, {"trial"}, y, charts.size() % 2 == 0 ? full_width : half_width,
                            [](size_t i) { return static_cast<double>(i + 1); });
    std::vector<Spot> record;
    for (size_t i = 0; i < optimum.trials.size(); ++i) {
        const Optimum::Trial& trial = optimum.trials[i];
        if (!trial.feasible || (!record.empty() && sign * trial.objective >= sign * record.back().y)) continue;
        if (!record.empty()) record.push_back({static_cast<double>(i + 1), record.back().y});
        record.push_back({static_cast<double>(i + 1), trial.objective});
    }
    if (!record.empty()) record.push_back({static_cast<double>(optimum.trials.size()), record.back().y});
    plot.curve(record, {colour::green, 2});
    charts.push_back(plot.chart("search", goal + " as the search went on",
                                optimum.trials.size() > 40 ? "The poorest trials lie outside these charts." : ""));
    return charts;
}

std::vector<Chart> charts_of(const DistributionFit& fit) {
    using namespace html;
    const auto size = static_cast<double>(fit.values.size());
    const double top = fit.values[fit.values.size() - 1 - fit.values.size() / 200];
    Bins bins(fit.values.front(), top, std::clamp(2 * std::sqrt(size), 8.0, 50.0), fit.resolution);
    for (const double value : fit.values) bins.add(value, 1);
    const auto shown = std::span(fit.families).first(std::min<size_t>(fit.families.size(), 3));
    std::vector<LegendEntry> legend{{"data", "#7fb0d9"}};
    std::vector<std::vector<Spot>> shares(shown.size());
    std::vector<std::vector<Spot>> totals(shown.size());
    double highest = 0;
    for (size_t k = 0; k < shown.size(); ++k) {
        legend.push_back({shown[k].family, colour::series.at(k + 1)});
        for (size_t i = 0; i < bins.counts.size(); ++i) {
            shares[k].push_back(
                {bins.edge(i) + bins.width / 2, 100 * (shown[k].cdf(bins.edge(i + 1)) - shown[k].cdf(bins.edge(i)))});
            totals[k].push_back({bins.edge(i + 1), 100 * shown[k].cdf(bins.edge(i + 1))});
            highest = std::max(highest, shares[k].back().y);
        }
    }
    Plot density = bins.plot(size, fit.column, half_width, legend, highest);
    Plot cumulative({half_width, 240}, {fit.column, bins.start, bins.edge(bins.counts.size()), false},
                    {"share (%)", 0, 100}, legend);
    std::vector<Spot> steps;
    for (size_t i = 0; i < fit.values.size(); i += 1 + fit.values.size() / 400)
        steps.push_back({fit.values[i], 100 * (static_cast<double>(i) + 0.5) / size});
    cumulative.curve(steps, {"#7fb0d9", 5});
    for (size_t k = shown.size(); k-- > 0;) {
        density.curve(shares[k], {legend[k + 1].colour, k == 0 ? 2.2 : 1.2});
        cumulative.curve(totals[k], {legend[k + 1].colour, k == 0 ? 1.8 : 1.1});
    }
    return {density.chart("fit", "The data and the leading distributions"),
            cumulative.chart("fit", "The share of values up to each")};
}

std::vector<Chart> charts_of(const ArrivalFit& fit) {
    using namespace html;
    const bool weekly = fit.dated && fit.period > 24;
    const double step = weekly ? fit.step / 24 : fit.step;
    Axis y{fit.dated ? "arrivals an hour" : "rate"};
    y.cover(0);
    for (size_t i = 0; i < fit.rates.size(); ++i) y.cover({fit.rates[i], std::min(fit.half_widths[i], fit.rates[i])});
    Plot plot({full_width, 280},
              {weekly      ? "days from the start of Monday"
               : fit.dated ? "hour of the day"
                           : "time",
               0, step * static_cast<double>(fit.rates.size()), fit.dated},
              y);
    for (size_t i = 0; i < fit.rates.size(); ++i) {
        const double from = step * static_cast<double>(i);
        const Estimate rate{fit.rates[i], fit.half_widths[i]};
        plot.bar(from, from + step, rate.mean, "#7fb0d9", format_estimate(rate));
        plot.estimate(from + step / 2, rate, colour::ink, {}, fit.rates.size() > 60 ? 1 : 2);
    }
    return {plot.chart("arrivals", "The rate of arrival", "Lines show 95% confidence intervals.")};
}

}  // namespace sluice
