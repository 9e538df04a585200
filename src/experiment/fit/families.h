// The script language's distributions, as far as fitting needs them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sluice {

/// Observations, with the sums that most likelihoods need.
struct Observed {
    struct Level {
        double value;
        double count;
    };

    explicit Observed(std::span<const double> sorted);

    std::vector<Level> levels;  ///< Lowest first.
    double size = 0;
    double low = 0;
    double high = 0;
    double mean = 0;
    double variance = 0;  ///< Over `size`.
    bool whole = true;
    double resolution = 0;
    /// Not finite unless the values allow them. A value rounded to 0 counts as a quarter of the resolution.
    double mean_log = 0;
    double variance_log = 0;
    double mean_log_complement = 0;

    [[nodiscard]] double above_zero(double value) const { return value == 0 ? resolution / 4 : value; }
};

struct Family {
    using Parameters = std::vector<double>;

    std::string_view name;
    /// An estimate, or nothing if the family cannot give such values.
    Parameters (*estimate)(const Observed& data);
    /// Of one observation, on average. Not finite for parameters that make no sense.
    double (*log_likelihood)(const Observed& data, const Parameters& p);
    double (*cdf)(double x, const Parameters& p);
    bool closed_form = true;  ///< The estimate is already the most likely.
    bool discrete = false;
    size_t whole_parameters = 0;  ///< Those at the front that only `estimate` may choose.
};

std::span<const Family> families();
/// The chance of a chi-squared value at least this large.
double chi_squared_tail(double value, double degrees_of_freedom);

}  // namespace sluice
