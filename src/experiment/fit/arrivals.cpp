// An arrival-rate profile from the times of arrivals.
#include <fmt/format.h>
#include <sluice/fit.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "experiment/fit/columns.h"
#include "experiment/fit/families.h"

namespace sluice {
namespace {

constexpr double most_slots = 1e7;
constexpr size_t most_rate_steps = 10'080;

/// The arrivals in each slot of time from the first observed to the last.
struct SlotCounts {
    SlotCounts(std::span<const double> times, double begin, double end, double step)
        : first(static_cast<int64_t>(std::round(begin / step))) {
        const double slots = std::max(std::ceil((end - begin) / step - 1e-9), 1.0);
        if (!(slots <= most_slots))
            throw ModelError("the times span too many steps", "use a longer --step, or look for a mistyped time");
        counts.resize(static_cast<size_t>(slots));
        last_share = (end - begin) / step - (slots - 1);
        for (const double time : times)
            ++counts[static_cast<size_t>(std::clamp((time - begin) / step + 1e-9, 0.0, slots - 1))];
    }

    /// Calls `visit(step within the period, count, share of the slot observed)` for each slot.
    template <class Visit>
    void each(size_t steps, Visit visit) const {
        const auto period = static_cast<int64_t>(steps);
        for (size_t i = 0; i < counts.size(); ++i) {
            visit(((first + static_cast<int64_t>(i)) % period + period) % period, counts[i],
                  i + 1 == counts.size() ? last_share : 1);
        }
    }

    int64_t first;
    std::vector<double> counts;
    double last_share;
};

struct Folded {
    Folded(const SlotCounts& slots, size_t steps) : counts(steps), seen(steps) {
        slots.each(steps, [&](size_t step, double count, double share) {
            counts[step] += count;
            seen[step] += share;
        });
        slots.each(steps, [&](size_t step, double count, double share) {
            const double expected = share * mean(step);
            if (expected == 0) return;
            scatter += std::pow(count - expected, 2) / expected;
            deviance += count > 0 ? 2 * count * std::log(count / expected) : 0;
            ++freedom;
        });
        busy_steps = static_cast<double>(std::ranges::count_if(counts, [](double count) { return count > 0; }));
        freedom -= busy_steps;
    }

    [[nodiscard]] double mean(size_t step) const { return seen[step] > 0 ? counts[step] / seen[step] : 0; }

    std::vector<double> counts;
    std::vector<double> seen;
    double scatter = 0;
    double deviance = 0;
    double freedom = 0;
    double busy_steps = 0;
};

size_t steps_in(double period, double step) {
    const double steps = period / step;
    if (!(steps >= 1 - 1e-9 && steps <= most_rate_steps) || std::abs(steps - std::round(steps)) > 1e-6) {
        throw ModelError(fmt::format("the period must be a whole number of steps, from 1 to {}", most_rate_steps),
                         "choose another --step");
    }
    return static_cast<size_t>(std::round(steps));
}

void estimate_rates(ArrivalFit& fit, const SlotCounts& slots, size_t steps) {
    const Folded folded(slots, steps);
    fit.dispersion = folded.freedom > 0 ? folded.scatter / folded.freedom : NAN;
    const bool bunched = fit.dispersion > 1.2 && chi_squared_tail(folded.scatter, folded.freedom) < 0.001;
    for (size_t i = 0; i < steps; ++i) {
        fit.rates.push_back(folded.mean(i) / fit.step);
        const double variance = folded.counts[i] * (bunched ? fit.dispersion : 1);
        fit.half_widths.push_back(1.96 * std::sqrt(variance) / (folded.seen[i] * fit.step));
    }
    if (bunched) {
        fit.warnings.push_back(
            fmt::format("counts vary {:.2g} times as much as Poisson arrivals would, so a source with "
                        "this rate will understate queues: look for groups, trends or days missing from the log",
                        fit.dispersion));
    }
    if (std::ranges::find(folded.seen, 0) != folded.seen.end()) {
        fit.warnings.emplace_back("the log does not cover a whole period, and the rest of it is given a rate of 0");
    }
}

std::string clock_text(double hours) {
    const auto seconds = std::llround(hours * 3600);
    const std::string text = fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    return seconds % 60 == 0 ? text : fmt::format("{}:{:02}", text, seconds % 60);
}

void fit_dated(ArrivalFit& fit, std::span<const Date> dates, ArrivalOptions options) {
    // Hours on the clock as written, since habits follow it, from a Monday: 1970 began on a Thursday.
    std::vector<double> hours;
    for (const Date& date : dates) hours.push_back(static_cast<double>(date.microseconds) / 3.6e9 + 72);
    const auto [first, last] = std::ranges::minmax(hours);
    const bool only_days = std::ranges::all_of(hours, [](double hour) { return std::fmod(hour, 24) == 0; });
    fit.step = options.step > 0 ? options.step / 3600 : only_days ? 24 : 1;
    fit.period = options.period / 3600;
    if (fit.period != 0 && fit.period != 24 && fit.period != 168) {
        throw ModelError("dates repeat by the day or by the week", "use --period '1 d' or --period '7 d'");
    }
    const size_t daily = steps_in(24, fit.step);
    const SlotCounts slots(hours, 24 * std::floor(first / 24), 24 * std::floor(last / 24) + 24, fit.step);
    if (fit.period == 0) {
        // A week has seven times the rates to estimate, so the days must be shown to differ.
        const Folded by_day(slots, daily);
        const Folded by_week(slots, 7 * daily);
        const bool differ = chi_squared_tail(by_day.deviance - by_week.deviance, 6 * by_day.busy_steps) < 0.001;
        fit.period = slots.counts.size() >= 7 * daily && differ ? 168 : 24;
    }
    estimate_rates(fit, slots, steps_in(fit.period, fit.step));

    constexpr std::array days{"mon ", "tue ", "wed ", "thu ", "fri ", "sat ", "sun "};
    fit.yaml = "profiles:\n  arrivals_per_hour:\n    weekly:\n";
    for (size_t i = 0; i < fit.rates.size(); ++i) {
        if (fit.rates[i] == 0) continue;
        const double from = static_cast<double>(i % daily) * fit.step;
        fit.yaml += fmt::format("      {}{}-{}: {:.4g}\n", fit.period == 24 ? "" : days.at(i / daily), clock_text(from),
                                clock_text(from + fit.step), fit.rates[i]);
    }
    fit.yaml += "elements:\n  door: {type: source, rate: arrivals_per_hour / 1 h}\n";
}

void fit_numbered(ArrivalFit& fit, std::span<const double> times, ArrivalOptions options) {
    const auto [first, last] = std::ranges::minmax(times);
    if (first == last) throw ModelError("all the arrivals are at one time", "check the column");
    if (!std::isnormal(last - first)) throw ModelError("the times span no usable range", "look for a mistyped time");
    fit.period = options.period;
    fit.step = options.step;
    if (fit.step == 0 && fit.period > 0) fit.step = fit.period / 24;
    if (fit.step == 0) {
        const double rough = (last - first) / std::clamp(static_cast<double>(times.size()) / 30, 1.0, 20.0);
        const double power = std::pow(10, std::floor(std::log10(rough)));
        fit.step = power * (rough < 2 * power ? 1 : rough < 5 * power ? 2 : 5);
    }
    const double begin = fit.step * std::floor(first / fit.step);
    if (std::abs(begin / fit.step) > 1e15)
        throw ModelError("the step is too short for such times", "use a longer --step");
    // A sliver of a last step would give a wild rate.
    const double whole = std::floor((last - begin) / fit.step);
    const double end = std::max(last, begin + (whole + (last > begin + whole * fit.step ? 0.5 : 0)) * fit.step);
    SlotCounts slots(times, begin, end, fit.step);
    if (fit.period == 0) slots.first = 0;
    const double length = fit.period > 0 ? fit.period : static_cast<double>(slots.counts.size()) * fit.step;
    estimate_rates(fit, slots, steps_in(length, fit.step));

    fit.yaml = "profiles:\n  arrival_rate:\n";
    if (fit.period > 0) fit.yaml += fmt::format("    repeat: {}\n", fit.period);
    fit.yaml +=
        fit.period > 0 || begin == 0 ? "    steps:\n" : fmt::format("    steps:  # from {} in the log\n", begin);
    for (size_t i = 0; i < fit.rates.size() + (fit.period > 0 ? 0 : 1); ++i) {
        fit.yaml += fmt::format("      - [{:.12g}, {:.4g}]\n", static_cast<double>(i) * fit.step,
                                i < fit.rates.size() ? fit.rates[i] : 0);
    }
    fit.yaml += "elements:\n  door: {type: source, rate: arrival_rate}\n";
}

}  // namespace

ArrivalFit fit_arrivals(const Table& table, std::string_view column, TableFormat format, ArrivalOptions options) {
    const size_t index =
        column_to_fit(table, column, {Table::Kind::dates, Table::Kind::clock_times, Table::Kind::numbers});
    ArrivalFit fit{table.path(), table.names()[index]};
    fit.dated = table.kind(index) == Table::Kind::dates || table.kind(index) == Table::Kind::clock_times;
    std::vector<double> times;
    if (!fit.dated)
        std::ranges::copy_if(table.numbers(index, format), std::back_inserter(times),
                             [](double time) { return !std::isnan(time); });
    fit.arrivals = fit.dated ? table.rows() : times.size();
    if (fit.arrivals < 2) throw table.error_at(index, SIZE_MAX, "there are too few arrivals", "give one in each row");
    if (fit.dated) {
        fit_dated(fit, table.dates(index, format), options);
    } else {
        fit_numbered(fit, times, options);
    }
    if (table.kind(index) == Table::Kind::clock_times) {
        fit.warnings.emplace_back(
            "the times have no dates, so all count as one day's: if they cover more, divide the rates");
    }
    return fit;
}

}  // namespace sluice
