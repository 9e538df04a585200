// Fits as text and JSON.
#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "report/experiment_text.h"
#include "report/json.h"

namespace sluice {
namespace {

std::string json_list(const std::vector<double>& numbers) {
    std::vector<std::string> items;
    std::ranges::transform(numbers, std::back_inserter(items), json_number);
    return fmt::format("[{}]", fmt::join(items, ", "));
}

bool any_fits(const DistributionFit& fit) { return !fit.families.empty() && fit.families.front().fits; }

}  // namespace

std::string extent_of(const DistributionFit& fit) {
    return fmt::format("{}{}, mean {}, deviation {}, from {} to {}", format_count(fit.values.size(), "value"),
                       fit.missing == 0 ? "" : fmt::format(" ({} missing)", fit.missing), format_figure(fit.mean, 4),
                       format_figure(fit.deviation, 4), format_figure(fit.values.front()),
                       format_figure(fit.values.back()));
}

std::string conclusion_of(const DistributionFit& fit) {
    if (fit.deviation == 0) return "The value never varies. Use:";
    if (any_fits(fit)) return fmt::format("The {} distribution fits best. Use:", fit.families.front().family);
    if (fit.families.empty()) return "None fits. Draw from the data itself:";
    const FittedFamily& nearest = *std::ranges::min_element(fit.families, {}, &FittedFamily::distance);
    return fmt::format("None fits: the nearest, {}, is out by up to {:.1f}% of the values. Draw from the data itself:",
                       nearest.family, 100 * nearest.distance);
}

std::vector<TextRow> table_of(const DistributionFit& fit) {
    std::vector<TextRow> rows{{"distribution", "BIC", "largest gap", "p-value", ""}};
    for (const FittedFamily& one : fit.families) {
        const std::string p_value = std::isnan(one.p_value) ? "-"
                                    : one.p_value < 0.001   ? "< 0.001"
                                                            : fmt::format("{:.3f}", one.p_value);
        rows.push_back({one.expression, fmt::format("{:.1f}", one.bic), fmt::format("{:.1f}%", 100 * one.distance),
                        p_value, one.fits ? "fits" : "rejected"});
    }
    return rows;
}

void write_summary(const DistributionFit& fit, const TextSink& sink) {
    sink(fmt::format("{}{}{}\n\n", printable(fit.column), fit.column.empty() ? "" : ": ", extent_of(fit)));
    if (!fit.families.empty()) sink(format_table(table_of(fit)) + "\n");
    sink(fmt::format("{}\n  {}\n", conclusion_of(fit), printable(fit.expression)));
}

void write_json(const DistributionFit& fit, const TextSink& sink) {
    sink(fmt::format(
        "{{\n  \"column\": {},\n  \"count\": {},\n  \"missing\": {},\n  \"mean\": {},\n  \"deviation\": {},\n"
        "  \"best\": {},\n  \"expression\": {},\n  \"families\": [",
        json_text(fit.column), fit.values.size(), fit.missing, json_number(fit.mean), json_number(fit.deviation),
        any_fits(fit) ? json_text(fit.families.front().family) : "null", json_text(fit.expression)));
    for (const FittedFamily& one : fit.families) {
        sink(
            fmt::format("{}\n    {{\"family\": {}, \"parameters\": {}, \"expression\": {}, \"log_likelihood\": {}, "
                        "\"bic\": {}, \"distance\": {}, \"p_value\": {}, \"fits\": {}}}",
                        &one == fit.families.data() ? "" : ",", json_text(one.family), json_list(one.parameters),
                        json_text(one.expression), json_number(one.log_likelihood), json_number(one.bic),
                        json_number(one.distance), json_number(one.p_value), one.fits));
    }
    sink("\n  ]\n}\n");
}

std::string extent_of(const ArrivalFit& fit) {
    std::string text = fmt::format("{}, in steps of {}{}", format_count(fit.arrivals, "arrival"),
                                   format_figure(fit.step), fit.dated ? " h" : "");
    if (fit.period == 0) return text;
    return text + " that repeat every " + (!fit.dated ? format_figure(fit.period) : fit.period == 24 ? "day" : "week");
}

void write_summary(const ArrivalFit& fit, const TextSink& sink) {
    sink(fmt::format("# {}: {}\n{}", printable(fit.column), extent_of(fit), fit.yaml));
}

void write_json(const ArrivalFit& fit, const TextSink& sink) {
    sink(
        fmt::format("{{\n  \"column\": {},\n  \"arrivals\": {},\n  \"unit\": {},\n  \"step\": {},\n  \"period\": {},\n"
                    "  \"dispersion\": {},\n  \"rates\": {},\n  \"half_widths\": {},\n  \"yaml\": {}\n}}\n",
                    json_text(fit.column), fit.arrivals, fit.dated ? "\"h\"" : "null", fit.step,
                    json_number(fit.period > 0 ? fit.period : NAN), json_number(fit.dispersion), json_list(fit.rates),
                    json_list(fit.half_widths), json_text(fit.yaml)));
}

}  // namespace sluice
