// A sweep as text, JSON and CSV.
#include <fmt/format.h>
#include <sluice/model.h>

#include <cmath>
#include <unordered_map>

#include "base/text.h"
#include "experiment/plan.h"
#include "report/csv.h"
#include "report/experiment_text.h"
#include "report/json.h"

namespace sluice {
namespace {

/// More would not fit a terminal.
constexpr size_t most_text_columns = 4;

bool has_names(const Sweep& sweep) {
    return std::ranges::any_of(sweep.scenarios, [](const Scenario& one) { return !one.name.empty(); });
}

template <class Cell>
std::string scenario_table(const Sweep& sweep, size_t first, bool remarks, Cell cell) {
    const size_t end = std::min(first + most_text_columns, sweep.compared.size());
    const bool named = has_names(sweep);
    std::vector<TextRow> rows(1);
    if (named) rows[0].emplace_back("scenario");
    for (const Assignment& one : sweep.scenarios.front().parameters) rows[0].push_back(printable(one.name));
    for (size_t i = first; i < end; ++i) rows[0].push_back(printable(sweep.compared[i]));
    rows[0].emplace_back();
    for (size_t index = 0; index < sweep.scenarios.size(); ++index) {
        const Scenario& scenario = sweep.scenarios[index];
        if (!remarks && (index == sweep.baseline || scenario.outcome.replications == 0)) continue;
        TextRow& row = rows.emplace_back();
        if (named) row.push_back(shorten(scenario.name, 28));
        for (const Assignment& one : scenario.parameters) row.push_back(shorten(value_of(one), 28));
        for (size_t i = first; i < end; ++i) row.push_back(cell(scenario, i));
        row.push_back(remarks ? remark_on(sweep, index) : "");
    }
    return rows.size() > 1 ? "\n" + format_table(rows) : "";
}

void put_json_scenario(TextBuffer& out, const Sweep& sweep, const Scenario& scenario) {
    out.put("    {\n      ");
    if (!scenario.name.empty()) out.put(fmt::format("\"name\": {},\n      ", json_text(scenario.name)));
    out.put("\"parameters\": " + json_parameters(scenario.parameters));
    out.put(fmt::format(",\n      \"replications\": {}", scenario.outcome.replications));
    if (scenario.failure) out.put(",\n      \"error\": " + json_text(scenario.failure->message));
    if (!sweep.experiment.subject_to.empty()) {
        out.put(fmt::format(",\n      \"feasible\": {}", scenario.feasible && scenario.outcome.replications > 0));
    }
    if (sweep.best) out.put(fmt::format(",\n      \"contender\": {}", scenario.contender));
    out.put(",\n      \"differences\": {");
    for (size_t i = 0; i < sweep.compared.size(); ++i) {
        out.put(fmt::format("{}\n        {}: {}", i == 0 ? "" : ",", json_text(sweep.compared[i]),
                            json_estimate(scenario.differences[i])));
    }
    out.put("\n      },\n      \"results\": ");
    put_json_results(out, scenario.outcome, "      ");
    out.put("\n    }");
}

void put_csv_estimate(TextBuffer& out, Estimate estimate) {
    for (const double value : {estimate.mean, estimate.half_width}) {
        out.put(',');
        put_csv_number(out, value);
    }
}

}  // namespace

std::string goal_of(const Experiment& experiment) {
    return std::string(trim(experiment.maximize.empty() ? experiment.minimize : experiment.maximize));
}

std::string label_of(const Scenario& scenario) {
    return scenario.name.empty() ? describe(scenario.parameters) : scenario.name;
}

std::string value_of(const Assignment& parameter) {
    return describe(std::span(&parameter, 1)).substr(parameter.name.size() + 1);
}

bool is_clear(Estimate difference) { return std::abs(difference.mean) > difference.half_width; }

std::string format_difference(Estimate difference) {
    return (difference.mean > 0 ? "+" : "") + format_estimate(difference);
}

std::string remark_on(const Sweep& sweep, size_t index) {
    const Scenario& scenario = sweep.scenarios[index];
    if (scenario.outcome.replications == 0) return scenario.failure ? "failed" : "not run";
    std::vector<std::string_view> remarks;
    if (index == sweep.baseline && sweep.scenarios.size() > 1) remarks.emplace_back("baseline");
    if (scenario.contender) remarks.emplace_back(index == sweep.best ? "best" : "may be best");
    if (!scenario.feasible) remarks.emplace_back("breaks a limit");
    return fmt::format("{}", fmt::join(remarks, ", "));
}

std::string conclusion_of(const Sweep& sweep) {
    const std::string goal = goal_of(sweep.experiment);
    if (goal.empty()) return {};
    const bool limited = !sweep.experiment.subject_to.empty();
    const std::string limits = fmt::format("{}", fmt::join(sweep.experiment.subject_to, " and "));
    if (!sweep.best)
        return limited ? fmt::format("No scenario has {}.", limits) : fmt::format("No scenario gave {}.", goal);
    const Scenario& best = sweep.scenarios[*sweep.best];
    std::string text =
        fmt::format("{} has the {} {}", label_of(best), sweep.experiment.maximize.empty() ? "lowest" : "highest", goal);
    if (const auto figure = best.outcome.find(goal)) text += fmt::format(" ({})", format_estimate(figure));
    text += limited ? fmt::format(" among those with {}.", limits) : ".";
    std::vector<std::string> rivals;
    for (const Scenario& one : sweep.scenarios) {
        if (one.contender && &one != &best) rivals.push_back(label_of(one));
    }
    if (rivals.empty()) return sweep.scenarios.size() == 1 ? text : text + " It is clearly ahead of the rest.";
    if (rivals.size() > 3) return text + fmt::format(" {} others cannot be told from it.", rivals.size());
    return text + fmt::format(" It cannot be told from {}.", fmt::join(rivals, "; or "));
}

std::string extent_of(const Model& model, const Sweep& sweep) {
    uint64_t fewest = UINT64_MAX;
    uint64_t most = 0;
    double warmup = 0;
    for (const Scenario& one : sweep.scenarios) {
        if (one.outcome.replications == 0) continue;
        fewest = std::min(fewest, one.outcome.replications);
        most = std::max(most, one.outcome.replications);
        warmup = one.outcome.warmup;
    }
    std::string text = format_count(sweep.scenarios.size(), "scenario");
    if (most > 0)
        text += fmt::format(", {}{} each", fewest == most ? "" : fmt::format("{} to ", fewest),
                            format_count(most, "replication"));
    if (model.automatic_warmup()) text += fmt::format(", a warm-up of {} {}", format_figure(warmup), model.time_unit());
    return text + fmt::format(", seed {}", sweep.seed);
}

std::vector<std::string> warnings_of(const Sweep& sweep) {
    std::vector<std::string> warnings;
    for (const Scenario& one : sweep.scenarios) {
        for (const std::string& warning : one.outcome.warnings) warnings.push_back(label_of(one) + ": " + warning);
    }
    return warnings;
}

void write_summary(const Model& model, const Sweep& sweep, const TextSink& sink) {
    const bool noisy =
        std::ranges::any_of(sweep.scenarios, [](const Scenario& one) { return one.outcome.replications > 1; });
    sink(fmt::format("{}: {}\n", shorten(model.name(), 48), extent_of(model, sweep)));
    if (noisy) sink("Means over the replications, ± half the 95% confidence interval.\n");
    std::string differences;
    for (size_t first = 0; first == 0 || first < sweep.compared.size(); first += most_text_columns) {
        sink(scenario_table(sweep, first, true, [&](const Scenario& one, size_t i) {
            return format_estimate(one.outcome.find(sweep.compared[i]));
        }));
        differences += scenario_table(sweep, first, false, [&](const Scenario& one, size_t i) {
            return format_difference(one.differences[i]) + (is_clear(one.differences[i]) ? " *" : "");
        });
    }
    const Scenario& baseline = sweep.scenarios[sweep.baseline];
    if (!differences.empty() && baseline.outcome.replications > 0 && !sweep.compared.empty()) {
        sink(fmt::format("\nChange from the baseline, {}{}\n{}", printable(label_of(baseline)),
                         noisy ? ", on the same random numbers; * is more than chance explains." : ".", differences));
    }
    const std::string conclusion = conclusion_of(sweep);
    sink(fmt::format(
        "\n{}\n", conclusion.empty()
                      ? "To rank them, add --minimize RESULT or --maximize RESULT; for every result, --json or --csv."
                      : printable(conclusion)));
}

void write_json(const Model& model, const Sweep& sweep, const TextSink& sink) {
    TextBuffer out(sink);
    out.put(fmt::format("{{\n  \"model\": {},\n  \"seed\": {},\n", json_text(model.name()), sweep.seed));
    if (sweep.cancelled) out.put("  \"interrupted\": true,\n");
    out.put(fmt::format("  \"baseline\": {},\n", sweep.baseline));
    if (!goal_of(sweep.experiment).empty())
        out.put(fmt::format("  \"best\": {},\n", sweep.best ? fmt::to_string(*sweep.best) : "null"));
    out.put("  \"scenarios\": [\n");
    for (const Scenario& scenario : sweep.scenarios) {
        put_json_scenario(out, sweep, scenario);
        if (&scenario != &sweep.scenarios.back()) out.put(',');
        out.end_line();
    }
    out.put("  ]\n}\n");
    out.flush();
}

void write_csv(const Sweep& sweep, const TextSink& sink) {
    TextBuffer out(sink);
    const auto put_text = [&](std::string_view text) {
        out.put(',');
        put_csv_text(out, text);
    };
    out.put("scenario");
    for (const Assignment& one : sweep.scenarios.front().parameters) put_text(one.name);
    out.put(",replications,remark");
    std::unordered_map<std::string, size_t> columns;
    for (const Scenario& scenario : sweep.scenarios) {
        scenario.outcome.each([&](std::string_view name, Estimate /*estimate*/) {
            if (is_timed_sample(name) || !columns.try_emplace(std::string(name), columns.size()).second) return;
            put_text(name);
            put_text(fmt::format("{} half_width", name));
        });
    }
    for (const std::string& name : sweep.compared) {
        put_text(name + " difference");
        put_text(name + " difference half_width");
    }
    out.end_line();
    for (size_t index = 0; index < sweep.scenarios.size(); ++index) {
        const Scenario& scenario = sweep.scenarios[index];
        put_csv_text(out, scenario.name.empty() ? fmt::to_string(index + 1) : scenario.name);
        for (const Assignment& one : scenario.parameters) {
            if (one.number) {
                out.put(fmt::format(",{}", *one.number));
            } else {
                put_text(one.text);
            }
        }
        out.put(fmt::format(",{}", scenario.outcome.replications));
        put_text(remark_on(sweep, index));
        std::vector<Estimate> cells(columns.size(), {NAN, NAN});
        scenario.outcome.each([&](std::string_view name, Estimate estimate) {
            if (!is_timed_sample(name)) cells[columns.at(std::string(name))] = estimate;
        });
        for (const Estimate cell : cells) put_csv_estimate(out, cell);
        for (const Estimate cell : scenario.differences) put_csv_estimate(out, cell);
        out.end_line();
    }
    out.flush();
}

}  // namespace sluice
