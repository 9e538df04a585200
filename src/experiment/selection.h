// Which results a caller wants.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// Patterns as in `ReplicateOptions::only`. Brackets match themselves, since names such as `cell[3]` hold them.
class Selection {
public:
    enum class Share : uint8_t { none, some, all };

    explicit Selection(std::span<const std::string> patterns);

    /// How many of the names that start with `prefix` are wanted.
    [[nodiscard]] Share share_of(std::string_view prefix) const;
    [[nodiscard]] bool wants(std::string_view name) const;
    [[nodiscard]] bool wants_all() const { return patterns_.empty(); }

private:
    struct Pattern {
        std::string text;
        std::string ending;  ///< What follows the last wildcard. It rules out most names at once.
    };

    std::vector<Pattern> patterns_;
};

}  // namespace sluice
