// The choice behind "did you mean".
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace sluice {

/// The candidate that `word` is most likely a slip for, if any is near enough.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace sluice
