#include "report/text_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace sluice {
namespace {

int decimals_for(double value, int digits) {
    return std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
}

/// Whether a value is too large or too small to read without an exponent.
bool needs_exponent(double value) { return !(std::abs(value) >= 1e-7 && std::abs(value) < 1e13); }

std::string with_interval(Estimate estimate, std::string_view unit, int digits) {
    const auto [mean, half_width] = estimate;
    if (std::isnan(mean)) return "-";
    // A width that is only rounding noise would ask for a dozen digits.
    if (!(half_width > 1e-9 * std::abs(mean))) return fmt::format("{}{}", format_figure(mean, digits), unit);
    if (needs_exponent(half_width)) return fmt::format("{:.6g}{} ± {:.2g}", mean, unit, half_width);
    const int decimals = decimals_for(half_width, 2);
    return fmt::format("{:.{}f}{} ± {:.{}f}", mean, decimals, unit, half_width, decimals);
}

}  // namespace

std::string format_estimate(std::optional<Estimate> estimate) {
    return estimate ? with_interval(*estimate, "", 6) : "-";
}

std::string format_share(std::optional<Estimate> estimate) {
    return estimate ? with_interval({100 * estimate->mean, 100 * estimate->half_width}, "%", 4) : "-";
}

std::string format_figure(double value, int digits) {
    if (std::isnan(value)) return "-";
    if (needs_exponent(value)) return fmt::format("{:.{}g}", value + 0, digits);
    std::string text = fmt::format("{:#.{}f}", value, decimals_for(value, digits));
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string format_count(uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string shorten(std::string_view text, size_t width) {
    const size_t length = count_characters(text);
    if (length <= width) return printable(text);
    std::string kept;
    size_t seen = 0;
    for (const char c : text) {
        if (starts_character(c) && ++seen == width / 2) kept += "…";
        if (seen < width / 2 || seen > length - (width - width / 2)) kept += c;
    }
    return printable(kept);
}

std::string format_table(const std::vector<TextRow>& rows) {
    std::vector<size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], count_characters(row[i]));
    }
    std::string text;
    for (const TextRow& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) {
            text += row[i];
            if (i + 1 < row.size()) text.append(widths[i] - count_characters(row[i]) + 3, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace sluice
