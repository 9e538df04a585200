// Figures and tables for people to read.
#pragma once

#include <sluice/estimate.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// `4.01 ± 0.27`: the half-width to two digits and the mean to match. A dash if it is undefined.
std::string format_estimate(std::optional<Estimate> estimate);
/// A share as `91.2% ± 1.3`.
std::string format_share(std::optional<Estimate> estimate);
/// Up to `digits` significant digits, but never fewer than the whole part has.
std::string format_figure(double value, int digits = 6);
/// `1 item`, `12,000 items`.
std::string format_count(uint64_t count, std::string_view noun);
/// Cuts the middle out of a text longer than `width` characters.
std::string shorten(std::string_view text, size_t width);

using TextRow = std::vector<std::string>;

/// Lines with each column as wide as its widest cell. A row's last cell does not widen its column.
std::string format_table(const std::vector<TextRow>& rows);

}  // namespace sluice
