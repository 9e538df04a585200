// Checks the keys of a map against their declaration.
#pragma once

#include <sluice/arena.h>
#include <sluice/document.h>
#include <sluice/element_type.h>

namespace sluice {

/// What a map may hold. `owner` names it in messages.
struct KeyRules {
    std::string_view owner;
    std::span<const PropertySpec> specs;
    std::span<const PropertySpec> more = {};  // NOLINT(readability-redundant-member-init): lets callers leave it out
};

/// Reports unknown, empty and missing keys. It then mends what it can, so that one mistake does not bring others.
class KeyChecker {
public:
    KeyChecker(Diagnostics& diagnostics, Arena& arena) : diagnostics_(diagnostics), arena_(arena) {}

    /// `map` itself, or a copy with misspelt keys put right and hopeless ones left out; null if it is not a map.
    const Node* check(const Node& map, const KeyRules& rules);
    /// Rises whenever something is left out or missing, after which what depends on it cannot be judged.
    [[nodiscard]] size_t losses() const { return losses_; }

private:
    std::optional<Entry> check_entry(const Node& map, const Entry& entry, const KeyRules& rules);
    const PropertySpec* explain_unknown(const Node& map, const Node& key, const KeyRules& rules);
    std::optional<Node> check_inside(const Node& value, const PropertySpec& spec);
    void check_required(const Node& written, const Node& mended, const KeyRules& rules);
    template <class T>
    std::span<const T> keep(const std::vector<T>& values);

    Diagnostics& diagnostics_;
    Arena& arena_;
    size_t losses_ = 0;
};

}  // namespace sluice
