// A search's result as text and JSON.
#include <fmt/format.h>
#include <sluice/model.h>

#include <cmath>

#include "base/text.h"
#include "experiment/plan.h"
#include "report/experiment_text.h"
#include "report/json.h"

namespace sluice {

std::vector<std::string> account_of(const Optimum& optimum) {
    std::vector<std::string> lines{fmt::format("Found in {}.", format_count(optimum.trials.size(), "trial"))};
    if (optimum.random && optimum.outcome.replications > 0) {
        lines.push_back(fmt::format("The figures come from {} that the search did not use (seed {}).",
                                    format_count(optimum.outcome.replications, "replication"), optimum.outcome.seed));
        if (optimum.objective.mean != optimum.objective_in_search) {
            lines.push_back(fmt::format("In the search, {} was {}.", goal_of(optimum.experiment),
                                        format_figure(optimum.objective_in_search, 4)));
        }
    }
    return lines;
}

std::vector<std::string> warnings_of(const Optimum& optimum) {
    std::vector<std::string> warnings = optimum.outcome.warnings;
    if (optimum.cancelled) warnings.emplace_back("the search was interrupted, and this is the best so far");
    if (optimum.budget_spent)
        warnings.emplace_back("the search used its whole budget, so a larger --budget may find better");
    if (!optimum.feasible)
        warnings.emplace_back(
            "no setting that was tried keeps to the limits, and this is the nearest: widen the ranges or ease a limit");
    for (const Optimum::Constraint& limit : optimum.constraints) {
        const double excess = Limit(*optimum.model, limit.text).excess(limit.value.mean);
        if (optimum.feasible && excess > -limit.value.half_width && limit.value.half_width > 0) {
            warnings.push_back(fmt::format("{} is too close to call: more --reps would settle it", limit.text));
        }
    }
    for (size_t i = 0; i < optimum.best.size(); ++i) {
        const Factor factor(*optimum.model, optimum.experiment.vary[i]);
        const double value = optimum.best[i].number.value_or(NAN);
        const double near = 1e-6 * (factor.high - factor.low);
        if (factor.continuous() && (value <= factor.low + near || value >= factor.high - near)) {
            warnings.push_back(fmt::format("{} is at the end of its range, so a wider one may do better", factor.name));
        }
    }
    if (optimum.first_failure) {
        warnings.push_back(fmt::format("{} failed and {} passed over, the first {}",
                                       format_count(optimum.failed_trials, "trial"),
                                       optimum.failed_trials == 1 ? "was" : "were", optimum.first_failure->message));
    }
    return warnings;
}

void write_summary(const Optimum& optimum, const TextSink& sink) {
    if (!optimum.model) return;
    const std::string goal = printable(goal_of(optimum.experiment));
    std::vector<TextRow> rows;
    for (const Assignment& one : optimum.best) {
        rows.push_back({!rows.empty()      ? ""
                        : optimum.feasible ? "Best"
                                           : "Nearest",
                        printable(one.name), printable(value_of(one))});
    }
    rows.push_back({"Gives", goal, format_estimate(optimum.objective)});
    for (const Optimum::Constraint& limit : optimum.constraints) {
        rows.push_back({"", printable(limit.text), format_estimate(limit.value) + (limit.met ? ", met" : ", not met")});
    }
    sink(fmt::format("{}: the {} {}\n\n{}\n{}\n", shorten(optimum.model->name(), 48),
                     optimum.experiment.maximize.empty() ? "lowest" : "highest", goal, format_table(rows),
                     printable(fmt::format("{}", fmt::join(account_of(optimum), "\n")), true)));
}

void write_json(const Optimum& optimum, const TextSink& sink) {
    TextBuffer out(sink);
    out.put(fmt::format("{{\n  \"model\": {},\n", optimum.model ? json_text(optimum.model->name()) : "null"));
    if (optimum.cancelled) out.put("  \"interrupted\": true,\n");
    out.put(
        fmt::format("  \"best\": {},\n  \"objective\": {},\n  \"half_width\": {},\n  \"objective_in_search\": {},\n",
                    json_parameters(optimum.best), json_number(optimum.model ? optimum.objective.mean : NAN),
                    json_number(optimum.objective.half_width), json_number(optimum.objective_in_search)));
    out.put(fmt::format("  \"feasible\": {},\n  \"constraints\": [", optimum.feasible));
    for (const Optimum::Constraint& limit : optimum.constraints) {
        out.put(fmt::format(R"({}{{"limit": {}, "value": {}, "met": {}}})",
                            &limit == optimum.constraints.data() ? "" : ", ", json_text(limit.text),
                            json_estimate(limit.value), limit.met));
    }
    out.put(fmt::format("],\n  \"trials\": {},\n  \"failed_trials\": {},\n  \"budget_spent\": {},\n",
                        optimum.trials.size(), optimum.failed_trials, optimum.budget_spent));
    out.put(fmt::format("  \"seed\": {},\n  \"replications\": {},\n  \"results\": ", optimum.outcome.seed,
                        optimum.outcome.replications));
    put_json_results(out, optimum.outcome, "  ");
    out.put("\n}\n");
    out.flush();
}

}  // namespace sluice
