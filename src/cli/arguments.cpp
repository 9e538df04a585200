#include <fmt/core.h>
#include <sluice/errors.h>

#include <charconv>
#include <cmath>

#include "base/text.h"
#include "cli/command.h"

namespace sluice::cli {
namespace {

/// Digits, or a form such as 1e6.
std::optional<uint64_t> parse_whole(const std::string& text) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size()) return value;
    const std::optional<double> number = parse_number(text);
    if (!number || *number < 0 || *number > 0x1p53 || *number != std::floor(*number)) return std::nullopt;
    return static_cast<uint64_t>(*number);
}

}  // namespace

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
    return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
}

std::optional<uint64_t> Arguments::whole(const std::string& name, uint64_t least, uint64_t most) const {
    const std::optional<std::string> given = text(name);
    if (!given) return std::nullopt;
    const std::optional<uint64_t> value = parse_whole(*given);
    if (!value || *value < least || *value > most) {
        throw ModelError(fmt::format("{} cannot be '{}'", name, *given),
                         fmt::format("give a whole number from {} to {}", least, most));
    }
    return value;
}

}  // namespace sluice::cli
