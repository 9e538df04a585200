// Follows references such as `line`, `line.timeout`, `cell[i + 1].mill` and `cell[0..5]` to elements.
#pragma once

#include <array>

#include "model/load.h"

namespace sluice {

/// An element, and the port after its name, if any.
struct Target {
    Element* element;
    std::string_view port;
    Place place;  ///< Of the port if there is one, else of the name.
};

/// The free indices `i` and `j` of a connection.
struct FreeIndices {
    std::array<size_t, 2> value{};
    /// The size of the largest array that each has been applied to; 0 if it has not been met.
    std::array<size_t, 2> extent{};
};

/// Finds what one reference stands for, and reports its mistakes.
class Reference {
public:
    /// `text` is a part of `source`'s text. With `indices`, members that they put out of range are left out silently.
    Reference(Load& load, const Scope& scope, const Node& source, std::string_view text, FreeIndices* indices = nullptr)
        : load_(load), scope_(scope), source_(source), text_(text), indices_(indices) {}

    /// Adds the targets to `found`. False after a mistake. `direction` picks a component's default port.
    bool follow(Direction direction, std::vector<Target>& found);
    /// Whether it took in a whole array without saying so by `[*]`.
    [[nodiscard]] bool spread() const { return spread_; }

private:
    bool step(const Symbol& symbol, std::string_view name, std::string_view rest);
    bool enter_array(const Symbol& array, std::string_view name, std::string_view rest);
    bool enter_instance(const ModelScope& instance, std::string_view name, std::string_view rest);
    bool follow_inner(const Scope& scope, const Node& inside);
    std::optional<double> index(std::string_view text);
    bool unknown(std::string_view name, std::string message, const std::vector<std::string>& known);
    bool fail(std::string_view part, std::string message, std::string hint);
    [[nodiscard]] Place place_of(std::string_view part) const;

    Load& load_;
    const Scope& scope_;
    const Node& source_;
    std::string_view text_;
    FreeIndices* indices_;
    Direction direction_ = Direction::input;
    std::vector<Target>* found_ = nullptr;
    size_t depth_ = 0;
    bool spread_ = false;
};

/// A scalar on its own, or the items of a list.
inline std::span<const Node> one_or_more(const Node& node) {
    return node.is_list() ? node.items() : std::span(&node, 1);
}

/// The one element that `name` stands for, or null after a mistake.
Element* find_element(Load& load, const Scope& scope, const Node& name);

}  // namespace sluice
