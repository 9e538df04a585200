#include "experiment/precision.h"

#include <fmt/core.h>
#include <sluice/errors.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "experiment/result_names.h"
#include "experiment/selection.h"

namespace sluice {
namespace {

struct Shortfall {
    std::string result;
    double ratio = 0;  ///< Its half-width over the one asked for.
};

Shortfall worst_shortfall(const Outcome& outcome, const ReplicateOptions& options) {
    Shortfall worst;
    for (const Precision& precision : options.precision) {
        const Selection selection(std::span(&precision.result, 1));
        bool matched = false;
        outcome.each([&](std::string_view name, Estimate estimate) {
            if (!selection.wants(name)) return;
            matched = true;
            const double wanted = precision.half_width * (precision.relative ? std::abs(estimate.mean) : 1);
            // A result that only one replication has defined has a mean and no width yet.
            const bool lone = std::isfinite(estimate.mean) && std::isnan(estimate.half_width);
            const double ratio = lone ? INFINITY : estimate.half_width / wanted;
            if (ratio > worst.ratio) worst = {std::string(name), ratio};
        });
        if (!matched) {
            throw ModelError(fmt::format("no result matches '{}', for which a precision is asked", precision.result),
                             "`sluice run MODEL --only '*'` lists them all");
        }
    }
    return worst;
}

}  // namespace

Precision parse_precision(std::string_view text) {
    const size_t equals = text.rfind('=');
    std::string_view width = trim(text.substr(equals + 1));
    const bool relative = width.ends_with('%');
    if (relative) width = trim(width.substr(0, width.size() - 1));
    const std::optional<double> number = parse_number(width);
    if (!number || *number <= 0) {
        throw ModelError(
            fmt::format("a precision cannot be '{}'", text),
            "write a share of the mean such as 1%, or line.stay.mean=1%, or a half-width such as wait=0.5");
    }
    return {std::string(equals == std::string_view::npos ? "" : trim(text.substr(0, equals))),
            relative ? *number / 100 : *number, relative};
}

void name_precise_results(const Model& model, ReplicateOptions& options) {
    const std::vector<std::string> only = options.only;
    const ResultNames names(model);
    for (const Precision& precision : std::exchange(options.precision, {})) {
        if (!precision.result.empty()) {
            names.check_pattern(precision.result);
            options.precision.push_back(precision);
            options.keep = nullptr;
            if (!only.empty()) options.only.push_back(precision.result);
            continue;
        }
        const std::vector<std::string> results = only.empty() ? names.headline() : only;
        if (results.empty()) throw ModelError("the precision needs a result", "write it as --precision NAME=1%");
        for (const std::string& result : results) {
            options.precision.push_back({result, precision.half_width, precision.relative});
        }
    }
}

uint64_t replications_needed(const Outcome& so_far, const ReplicateOptions& options) {
    const double ratio = worst_shortfall(so_far, options).ratio;
    if (ratio <= 1 || so_far.replications >= options.replication_limit) return so_far.replications;
    // Widths fall with the root of the count. An early guess is rough, and many looks would favour a lucky variance.
    const double growth = std::clamp(1.05 * ratio * ratio, 1.1, 8.0);
    const double needed = std::ceil(growth * static_cast<double>(so_far.replications));
    return std::min(static_cast<uint64_t>(needed), options.replication_limit);
}

void warn_if_imprecise(Outcome& outcome, const ReplicateOptions& options) {
    if (options.precision.empty() || outcome.cancelled) return;
    const Shortfall worst = worst_shortfall(outcome, options);
    if (worst.ratio <= 1) return;
    outcome.warnings.push_back(fmt::format(
        "after the limit of {} replications, the interval of {} is {:.3g} times as wide as was asked: raise "
        "--max-reps, or for a mean near 0 give a half-width with no %",
        outcome.replications, worst.result, worst.ratio));
}

}  // namespace sluice
