#include <fmt/format.h>
#include <nlopt.h>
#include <sluice/estimate.h>
#include <sluice/fit.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "experiment/fit/columns.h"
#include "experiment/fit/families.h"

namespace sluice {
namespace {

constexpr size_t fewest_values = 10;

/// Values rounded this coarsely must be taken for the intervals that they stand for.
bool is_coarse(const Observed& data) { return data.resolution > 0.1 * std::sqrt(data.variance); }

double mean_log_likelihood(const Family& family, const Observed& data, const Family::Parameters& p) {
    if (family.discrete || !is_coarse(data)) return family.log_likelihood(data, p);
    double sum = 0;
    for (const auto& [value, count] : data.levels) {
        const double chance = family.cdf(value + data.resolution / 2, p) - family.cdf(value - data.resolution / 2, p);
        sum += count * std::log(chance >= 0 ? std::max(chance, 1e-300) : NAN);
    }
    return sum / data.size;
}

/// Climbs from the estimate to the most likely parameters.
void refine(const Family& family, const Observed& data, Family::Parameters& parameters) {
    const bool located = family.name == "uniform" || family.name == "triangular" || family.name == "normal";
    std::function<double(const double*)> cost = [&, p = parameters](const double* free) mutable {
        std::copy_n(free, p.size() - family.whole_parameters, p.begin() + family.whole_parameters);
        const double likelihood = mean_log_likelihood(family, data, p);
        return std::isfinite(likelihood) ? -likelihood : HUGE_VAL;
    };
    std::vector<double> steps;
    for (const double value : std::span(parameters).subspan(family.whole_parameters)) {
        steps.push_back(0.05 * (located ? std::sqrt(data.variance) : value));
    }
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> solver(nlopt_create(NLOPT_LN_NELDERMEAD, steps.size()),
                                                                        nlopt_destroy);
    const auto call = [](unsigned /*size*/, const double* free, double* /*gradient*/, void* function) {
        return (*static_cast<decltype(cost)*>(function))(free);
    };
    nlopt_set_min_objective(solver.get(), call, &cost);
    nlopt_set_initial_step(solver.get(), steps.data());
    nlopt_set_ftol_abs(solver.get(), 1e-13);
    nlopt_set_maxeval(solver.get(), 600);
    double least = 0;
    nlopt_optimize(solver.get(), parameters.data() + family.whole_parameters, &least);
}

/// The likelihood-ratio form, over classes with about equal numbers of values. Classes end between the values seen,
/// so rounding does not count against a family.
double chi_squared_test(const Observed& data, const FittedFamily& fitted) {
    const double least = std::max(5.0, data.size / std::min(2 * std::pow(data.size, 0.4), 50.0));
    double statistic = 0;
    double classes = 0;
    double inside = 0;
    double rest = data.size;
    double below = 0;
    for (size_t i = 0; i < data.levels.size(); ++i) {
        inside += data.levels[i].count;
        rest -= data.levels[i].count;
        if (rest > 0 && (inside < least || rest < least / 2)) continue;
        const double up_to = rest > 0 ? fitted.cdf((data.levels[i].value + data.levels[i + 1].value) / 2) : 1;
        statistic += 2 * inside * std::log(inside / (data.size * std::max(up_to - below, 0.0)));
        below = up_to;
        inside = 0;
        ++classes;
    }
    const double freedom = classes - 1 - static_cast<double>(fitted.parameters.size());
    return freedom < 1 ? NAN : chi_squared_tail(statistic, freedom);
}

double largest_gap(const Observed& data, const FittedFamily& fitted) {
    double gap = 0;
    double below = 0;
    for (const auto& [value, count] : data.levels) {
        const double before = fitted.cdf(value - data.resolution / 2);
        const double after = data.resolution > 0 ? fitted.cdf(value + data.resolution / 2) : before;
        gap = std::max({gap, std::abs(before - below / data.size), std::abs(after - (below + count) / data.size)});
        below += count;
    }
    return gap;
}

/// Four digits of the spread, however far the values lie from 0.
std::string number_for_script(double value, const Observed& data) {
    const double extra = std::log10(std::max(std::abs(data.mean) / std::sqrt(data.variance), 1.0));
    return fmt::format("{}", std::stod(fmt::format("{:.{}g}", value, 4 + static_cast<int>(std::min(extra, 12.0)))));
}

std::string expression_for(const FittedFamily& fitted, const Observed& data) {
    std::vector<std::string> arguments;
    for (const double value : fitted.parameters) arguments.push_back(number_for_script(value, data));
    // A negative duration would fail the run.
    if (data.low >= 0 && fitted.cdf(-1e-300) > 1e-15) arguments.emplace_back("min = 0");
    return fmt::format("{}({})", fitted.family, fmt::join(arguments, ", "));
}

std::optional<FittedFamily> fit_family(const Family& family, const Observed& data) {
    Family::Parameters parameters = family.estimate(data);
    if (parameters.empty() || (!family.discrete && data.levels.size() < 4)) return std::nullopt;
    if (!family.closed_form || (is_coarse(data) && !family.discrete)) refine(family, data, parameters);
    FittedFamily fitted{std::string(family.name), parameters};
    fitted.cdf = [cdf = family.cdf, parameters](double x) { return cdf(x, parameters); };
    fitted.log_likelihood = data.size * mean_log_likelihood(family, data, parameters);
    if (!std::isfinite(fitted.log_likelihood)) return std::nullopt;
    // A small whole number is less of a choice than a real one.
    const double choices = static_cast<double>(parameters.size()) - 0.5 * static_cast<double>(family.whole_parameters);
    fitted.bic = choices * std::log(data.size) - 2 * fitted.log_likelihood;
    fitted.distance = largest_gap(data, fitted);
    fitted.p_value = chi_squared_test(data, fitted);
    // Kolmogorov's own 1% bound is lenient for fitted parameters, but it serves where there are too few classes.
    fitted.fits = !(fitted.p_value < 0.01) && fitted.distance < 1.63 / std::sqrt(data.size);
    fitted.expression = expression_for(fitted, data);
    return fitted;
}

std::string empirical_expression(const Observed& data, std::span<const double> sorted) {
    std::vector<double> values;
    std::vector<double> counts;
    if (data.levels.size() <= 20) {
        for (const auto& [value, count] : data.levels) {
            values.push_back(value);
            counts.push_back(count);
        }
        return fmt::format("choice([{}], [{}])", fmt::join(values, ", "), fmt::join(counts, ", "));
    }
    const size_t steps = std::min<size_t>(sorted.size() - 1, 200);
    for (size_t i = 0; i <= steps; ++i) values.push_back(sorted[i * (sorted.size() - 1) / steps]);
    return fmt::format("empirical([{:.6g}], smooth = true)", fmt::join(values, ", "));
}

/// Each draw in a model is independent of the last, so data that drifts or clusters is misrepresented.
void check_independence(std::span<const double> values, DistributionFit& fit) {
    double products = 0;
    for (size_t i = 1; i < values.size(); ++i) products += (values[i] - fit.mean) * (values[i - 1] - fit.mean);
    const auto n = static_cast<double>(values.size());
    const double correlation = products / ((n - 1) * fit.deviation * fit.deviation);
    if (std::ranges::is_sorted(values)) {
        fit.warnings.emplace_back("the values only rise: if they are times of arrival, fit them as arrivals");
    } else if (std::abs(correlation) > std::max(0.15, 3.3 / std::sqrt(n))) {
        fit.warnings.push_back(fmt::format(
            "each value depends on the one before (correlation {:.2f}), which independent draws will not reproduce",
            correlation));
    }
}

}  // namespace

DistributionFit fit_distributions(std::span<const double> values, const std::atomic<bool>* cancel) {
    DistributionFit fit;
    std::ranges::copy_if(values, std::back_inserter(fit.values), [](double value) { return !std::isnan(value); });
    fit.missing = values.size() - fit.values.size();
    if (fit.values.size() < fewest_values) {
        throw ModelError(fmt::format("{} values are too few to fit", fit.values.size()),
                         fmt::format("give at least {}, or use triangular(lowest, likeliest, highest)", fewest_values));
    }
    Moments moments;
    for (const double value : fit.values) moments.add(value);
    if (!std::isfinite(moments.variance())) throw ModelError("the values are too large to fit", "use a larger unit");
    fit.mean = moments.mean();
    fit.deviation = std::sqrt(moments.variance());
    if (fit.deviation > 0) check_independence(fit.values, fit);
    std::ranges::sort(fit.values);
    if (fit.deviation == 0) {
        fit.expression = fmt::format("{}", fit.mean);
        return fit;
    }

    const Observed data(fit.values);
    fit.resolution = data.resolution;
    for (const Family& family : families()) {
        if (cancel != nullptr && *cancel) break;
        if (auto fitted = fit_family(family, data)) fit.families.push_back(std::move(*fitted));
    }
    std::ranges::stable_sort(fit.families, {}, [](const FittedFamily& one) { return std::pair(!one.fits, one.bic); });
    const bool any_fits = !fit.families.empty() && fit.families.front().fits;
    fit.expression = any_fits ? fit.families.front().expression : empirical_expression(data, fit.values);
    if (fit.values.size() < 50) fit.warnings.emplace_back("with so few values, the test can rule out little");
    return fit;
}

DistributionFit fit_column(const Table& table, std::string_view column, TableFormat format,
                           const std::atomic<bool>* cancel) {
    const size_t index = column_to_fit(table, column, {Table::Kind::numbers});
    DistributionFit fit = fit_distributions(table.numbers(index, format), cancel);
    fit.file = table.path();
    fit.column = table.names()[index];
    const bool quotable = (fit.file + fit.column).find_first_of("\"\\\n") == std::string::npos && !fit.column.empty();
    const bool rereadable = !table.source().empty() && format.decimal == DecimalMark::unknown;
    if (fit.expression.starts_with("empirical") && quotable && rereadable) {
        fit.expression = fmt::format(R"(empirical("{}", "{}"))", fit.file, fit.column);
    }
    return fit;
}

}  // namespace sluice
