// What each kind of report says, and in what order.
#include <fmt/format.h>
#include <sluice/model.h>

#include <cmath>

#include "experiment/plan.h"
#include "report/experiment_text.h"
#include "report/findings.h"
#include "report/html/flow_chart.h"
#include "report/html/recipe.h"

namespace sluice::html {
namespace {

constexpr size_t most_cards = 8;
constexpr size_t most_table_rows = 2000;
constexpr std::string_view meaning_of_intervals =
    "A figure such as 4.0 ± 0.3 is a mean, with the margin that chance leaves it at 95% confidence.";

/// A card has room for fewer digits than a table.
std::string card_figure(std::optional<Estimate> estimate) {
    return estimate && !(estimate->half_width > 0) ? format_figure(estimate->mean, 4) : format_estimate(estimate);
}

std::vector<Card> flow_cards(const Model& model, const Outcome& outcome, const Findings& findings) {
    const std::string_view unit = model.time_unit();
    std::vector<Card> cards;
    if (!findings.sinks.empty() && mean_of(outcome, *findings.sinks[0], "entered") > 0) {
        const Outcome::Owner& sink = *findings.sinks[0];
        cards.push_back(
            {fmt::format("Throughput, per {}", unit), card_figure(outcome.find(sink, "throughput")),
             fmt::format("{} in all into {}", format_figure(mean_of(outcome, sink, "entered"), 3), sink.name)});
        cards.push_back({fmt::format("Time from start to finish, {}", unit),
                         card_figure(outcome.find(sink, "flow_time.mean")),
                         fmt::format("95% within {} {} in an average run",
                                     format_figure(mean_of(outcome, sink, "flow_time.p95"), 3), unit)});
    }
    if (const Outcome::Owner* busiest = findings.bottleneck) {
        cards.push_back(
            {"Bottleneck", busiest->name, "busy " + format_share(outcome.find(*busiest, "utilization")), true});
    }
    if (!findings.losses.empty()) {
        const Loss& loss = findings.losses.front();
        std::string detail = fmt::format("{} at {}", loss.how, loss.owner->name);
        if (findings.created > 0)
            detail += fmt::format(", {}% of arrivals", format_figure(100 * loss.items.mean / findings.created, 2));
        cards.push_back({findings.losses.size() > 1 ? "Largest loss" : "Lost", card_figure(loss.items), detail});
    } else if (findings.created > 0) {
        cards.push_back({"Lost", "none", "nothing refused or given up"});
    }
    return cards;
}

/// Outputs and scores follow the figures of flow; other averages stand in if there is little else.
std::vector<Card> headline_cards(const Model& model, const Outcome& outcome, const Findings& findings) {
    std::vector<Card> cards = flow_cards(model, outcome, findings);
    const auto add = [&](size_t most, auto wanted) {
        for (const Outcome::Owner& owner : outcome.owners) {
            for (const Outcome::Figure& figure : owner.figures) {
                if (cards.size() >= most) return;
                if (wanted(owner, outcome.names[figure.name]))
                    cards.push_back({outcome.full_name(owner, figure), card_figure(figure.moments.estimate())});
            }
        }
    };
    add(most_cards, [](const Outcome::Owner& owner, std::string_view name) {
        return owner.name.empty() ? name.find_first_of(".@") == std::string_view::npos : name == "nse" || name == "kge";
    });
    add(most_cards / 2, [](const Outcome::Owner& owner, std::string_view name) {
        const bool flows = owner.type != nullptr && (owner.type->traits.holds_items || owner.type->traits.works);
        return !flows && (name.ends_with("mean") || name.ends_with("final"));
    });
    return cards;
}

void add_chart_sections(Page& page, const std::vector<Chart>& charts) {
    const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> sections{
        {"The system", {"flow", "states", "waiting"}},
        {"Against observations", {"hydrograph"}},
        {"How the figures are spread", {"histogram"}},
        {"Over time", {"curve"}}};
    for (const auto& [title, kinds] : sections) {
        std::vector<Chart> some;
        for (const Chart& chart : charts) {
            if (std::ranges::find(kinds, chart.kind) != kinds.end()) some.push_back(chart);
        }
        if (!some.empty()) page.heading(title);
        page.charts(some);
    }
}

void add_outcome(Page& page, const Model& model, const Outcome& outcome) {
    const Findings findings(outcome);
    page.cards(headline_cards(model, outcome, findings));
    if (outcome.replications > 1 || outcome.batches != 0) page.note(meaning_of_intervals);
    if (!findings.queues.empty() && grows_without_bound(outcome, *findings.queues[0])) {
        page.warnings({fmt::format(
            "More arrives at {} than can leave, so it keeps growing: a longer run would give longer waits.",
            findings.queues[0]->name)});
    }
    add_chart_sections(page, charts_of(model, outcome));

    std::vector<TextRow> rows{{"result", "value"}};
    size_t all = 0;
    outcome.each([&](std::string_view name, Estimate estimate) {
        if (!is_timed_sample(name) && ++all <= most_table_rows)
            rows.push_back({std::string(name), format_estimate(estimate)});
    });
    page.folded(
        all > most_table_rows ? fmt::format("The first {} of {} results", most_table_rows, all) : "Every result",
        [&] { page.table(rows); });
}

void add_scenario_table(Page& page, const Sweep& sweep) {
    const size_t columns = std::min<size_t>(sweep.compared.size(), 8);
    std::vector<TextRow> rows{{"scenario"}};
    rows[0].insert(rows[0].end(), sweep.compared.begin(), sweep.compared.begin() + static_cast<ptrdiff_t>(columns));
    std::vector<size_t> marked;
    for (size_t index = 0; index < std::min(sweep.scenarios.size(), most_table_rows); ++index) {
        const Scenario& one = sweep.scenarios[index];
        if (one.contender) marked.push_back(rows.size());
        std::string below = one.name.empty() ? "" : describe(one.parameters);
        if (const std::string remark = remark_on(sweep, index); !remark.empty())
            below += (below.empty() ? "" : "; ") + remark;
        TextRow& row = rows.emplace_back(1, label_of(one) + "\n" + below);
        for (size_t i = 0; i < columns; ++i) {
            row.push_back(format_estimate(one.outcome.find(sweep.compared[i])));
            const Estimate change = one.differences[i];
            if (index != sweep.baseline && !std::isnan(change.mean))
                row.back() += "\n" + format_difference(change) + (is_clear(change) ? " *" : "");
        }
    }
    page.heading(sweep.scenarios.size() > most_table_rows ? fmt::format("The first {} scenarios", most_table_rows)
                                                          : "Every scenario");
    page.note(
        "Under each figure is its change from the baseline, on the same random numbers. A * marks more than chance "
        "explains.");
    if (rows.size() > 60) {
        page.folded("The table", [&] { page.table(rows, marked); });
    } else {
        page.table(rows, marked);
    }
}

void add_best_scenario(Page& page, const Sweep& sweep) {
    if (!sweep.best) return;
    const Scenario& best = sweep.scenarios[*sweep.best];
    std::vector<Card> cards{{"Best", label_of(best), "of " + format_count(sweep.scenarios.size(), "scenario")}};
    for (size_t i = 0; i < std::min<size_t>(sweep.compared.size(), 3); ++i) {
        const bool changed = *sweep.best != sweep.baseline && !std::isnan(best.differences[i].mean);
        cards.push_back({sweep.compared[i], card_figure(best.outcome.find(sweep.compared[i])),
                         changed ? format_difference(best.differences[i]) + " on the baseline" : ""});
    }
    page.cards(cards);
}

/// A sweep's outcomes have no element types, so the diagram borrows them from the model.
void add_scenario_diagram(Page& page, const Model& model, const Sweep& sweep) {
    Scenario shown = sweep.scenarios[sweep.best.value_or(sweep.baseline)];
    if (shown.outcome.replications == 0) return;
    const std::shared_ptr<const Model> variant = variant_of(model, shown.parameters);
    const std::unique_ptr<Run> run = variant->make_run();
    std::unordered_map<std::string_view, const ElementType*> types;
    for (const Run::Identity& each : run->elements()) types[each.name] = each.type;
    for (Outcome::Owner& owner : shown.outcome.owners) owner.type = types[owner.name];
    page.heading("The system with " + label_of(shown));
    page.charts(charts_of(*variant, shown.outcome));
}

}  // namespace
}  // namespace sluice::html

namespace sluice {

void write_html(const Model& model, const Outcome& outcome, const TextSink& sink) {
    std::string subtitle = extent_of(model, outcome);
    for (const auto& [name, value] : model.options().parameters) subtitle += fmt::format(", {}={}", name, value);
    html::Page page(sink, "Simulation report", model.name(), subtitle);
    page.warnings(outcome.warnings);
    html::add_outcome(page, model, outcome);
    html::add_recipe(page, model, html::command_for(model, outcome));
    page.finish();
}

void write_html(const Model& model, const Sweep& sweep, const TextSink& sink) {
    html::Page page(sink, "Comparison of scenarios", model.name(), extent_of(model, sweep));
    page.lead(conclusion_of(sweep));
    html::add_best_scenario(page, sweep);
    if (sweep.scenarios[sweep.baseline].outcome.replications > 1) page.note(html::meaning_of_intervals);
    std::vector<std::string> warnings;
    for (const Scenario& one : sweep.scenarios) {
        if (one.failure) warnings.push_back(fmt::format("It failed with {}:\n{}", label_of(one), one.failure->message));
    }
    std::ranges::move(warnings_of(sweep), std::back_inserter(warnings));
    page.warnings(warnings);
    page.charts(charts_of(sweep));
    html::add_scenario_table(page, sweep);
    html::add_scenario_diagram(page, model, sweep);
    html::add_recipe(page, model, html::command_for(model, sweep));
    page.finish();
}

void write_html(const Model& model, const Optimum& optimum, const TextSink& sink) {
    html::Page page(sink, "Search for the best parameters", model.name(),
                    fmt::format("{}", fmt::join(account_of(optimum), " ")));
    if (optimum.model) {
        const std::string goal = goal_of(optimum.experiment);
        const std::string limits = fmt::format("{}", fmt::join(optimum.experiment.subject_to, " and "));
        page.lead(!optimum.feasible
                      ? fmt::format("Nothing that was tried has {}. The nearest is {}.", limits, describe(optimum.best))
                      : fmt::format("The {} {} found{} is {}, at {}.",
                                    optimum.experiment.maximize.empty() ? "lowest" : "highest", goal,
                                    limits.empty() ? "" : " with " + limits, format_estimate(optimum.objective),
                                    describe(optimum.best)));
        std::vector<html::Card> cards;
        for (size_t i = 0; i < optimum.best.size(); ++i) {
            const std::string& vary = optimum.experiment.vary[i];
            cards.push_back({optimum.best[i].name, value_of(optimum.best[i]),
                             "from " + shorten(vary.substr(vary.find('=') + 1), 40)});
        }
        for (const Optimum::Constraint& limit : optimum.constraints) {
            cards.push_back({limit.text, html::card_figure(limit.value), limit.met ? "met" : "not met", !limit.met});
        }
        page.cards(cards);
        page.warnings(warnings_of(optimum));
        page.heading("With these parameters");
        html::add_outcome(page, *optimum.model, optimum.outcome);
        page.heading("The search");
        page.charts(charts_of(optimum));
    }
    html::add_recipe(page, model, html::command_for(model, optimum));
    page.finish();
}

void write_html(const DistributionFit& fit, const TextSink& sink) {
    html::Page page(sink, "Fit of distributions", fit.column.empty() ? "Observations" : fit.column, extent_of(fit));
    page.lead(conclusion_of(fit));
    page.code(fit.expression);
    page.warnings(fit.warnings);
    page.charts(charts_of(fit));
    if (!fit.families.empty()) {
        page.heading("Every distribution tried");
        page.note(
            "A lower BIC is better. The largest gap is between the shares of the data and of the distribution up to "
            "some value. A p-value under 0.01 rejects a distribution.");
        page.table(table_of(fit), std::vector<size_t>(fit.families.front().fits ? 1 : 0, 1));
    }
    if (!fit.file.empty()) {
        page.heading("To reproduce this");
        page.code(fmt::format("sluice fit {} --column {}", html::shell_word(html::file_name(fit.file)),
                              html::shell_word(fit.column)));
    }
    page.finish();
}

void write_html(const ArrivalFit& fit, const TextSink& sink) {
    html::Page page(sink, "Fit of arrivals", fit.column, extent_of(fit));
    page.warnings(fit.warnings);
    page.charts(charts_of(fit));
    page.folded("For a model", [&] { page.code(fit.yaml); });
    page.heading("To reproduce this");
    const auto length = [&](double value) {
        return html::shell_word(fmt::format("{}{}", value, fit.dated ? " h" : ""));
    };
    page.code(fmt::format("sluice fit {} --column {} --step {}{}", html::shell_word(html::file_name(fit.file)),
                          html::shell_word(fit.column), length(fit.step),
                          fit.period > 0 ? " --period " + length(fit.period) : ""));
    page.finish();
}

}  // namespace sluice
