// From observations to an expression for a model.
#pragma once

#include <sluice/table.h>

#include <atomic>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace sluice {

/// One family of the script language's draws, with the parameters of greatest likelihood.
struct FittedFamily {
    std::string family;
    std::vector<double> parameters;  ///< In the order in which scripts take them.
    std::string expression;
    double log_likelihood = 0;
    double bic = 0;       ///< Schwarz's criterion, which ranks the families: lower is better.
    double distance = 0;  ///< The largest gap between its cumulative distribution and the data's (Kolmogorov).
    double p_value = 0;   ///< Of a chi-squared test; NaN if there are too few values for one.
    bool fits = false;    ///< The test does not reject it at 1%.
    std::function<double(double)> cdf;
};

struct DistributionFit {
    std::string file;
    std::string column;
    std::vector<double> values;  ///< Sorted, without the missing ones.
    size_t missing = 0;
    double mean = 0;
    double deviation = 0;
    double resolution = 0;  ///< The step to which the values seem to be rounded, or 0.
    /// Those that fit come first, and then the order is by `bic`.
    std::vector<FittedFamily> families;
    /// The first family's if it fits, and else one that draws from the data's own distribution.
    std::string expression;
    std::vector<std::string> warnings;
};

/// NaN stands for a missing value. Throws ModelError if there are too few. A cancel leaves out the remaining families.
DistributionFit fit_distributions(std::span<const double> values, const std::atomic<bool>* cancel = nullptr);

struct ArrivalOptions {
    /// In seconds for dates, and else in the column's unit. 0 chooses: an hour, and a day or a week, for dates; about
    /// 20 steps that do not repeat, for numbers.
    double step = 0;
    double period = 0;
};

/// A rate that is constant within each step.
struct ArrivalFit {
    std::string file;
    std::string column;
    size_t arrivals = 0;
    bool dated = false;  ///< Times are then in hours, from midnight or from the start of a Monday.
    double step = 0;
    double period = 0;          ///< 0 if it does not repeat.
    std::vector<double> rates;  ///< For each step.
    std::vector<double> half_widths;
    /// How much the counts of a step vary from period to period, where Poisson arrivals give 1. NaN with one period.
    double dispersion = 0;
    std::string yaml;  ///< A profile and a source, to paste.
    std::vector<std::string> warnings;
};

/// Both take the only suitable column if `column` is empty, and throw ModelError for mistakes in the table.
DistributionFit fit_column(const Table& table, std::string_view column = {}, TableFormat format = {},
                           const std::atomic<bool>* cancel = nullptr);
ArrivalFit fit_arrivals(const Table& table, std::string_view column = {}, TableFormat format = {},
                        ArrivalOptions options = {});

}  // namespace sluice
