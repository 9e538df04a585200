// An element type's declaration. Checking, the JSON Schema, the reference pages and the studio's forms come from it.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace sluice {

class Editor;
class Element;
class Node;
class Run;

struct PropertySpec {
    enum class Kind : uint8_t {
        number,      ///< An expression of parameters.
        expression,  ///< Evaluated during the run.
        duration,    ///< An expression for a length of time.
        condition,
        hook,
        choice,
        flag,
        text,
        file,
        element,  ///< The name of another element.
        list,     ///< Of maps with `fields`, if there are any; else of anything.
        map,      ///< With `fields`, if there are any; else with any keys.
        any,
    };

    // NOLINTBEGIN(readability-redundant-member-init): lets declarations leave fields out
    std::string_view name;
    Kind kind;
    std::string_view help;
    std::string_view fallback = {};  ///< The default, as a model would write it.
    std::vector<std::string_view> choices = {};
    std::vector<PropertySpec> fields = {};
    bool required = false;
    std::string_view unit = {};
    // NOLINTEND(readability-redundant-member-init)
    /// The range of a value that is known at load.
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

enum class Carries : uint8_t { items, signals, records };
enum class Direction : uint8_t { input, output };

/// A connection that names no port uses the first one of that direction which suits the other end.
struct PortSpec {
    std::string_view name;
    Direction direction;
    Carries carries;
    std::string_view help = {};  // NOLINT(readability-redundant-member-init)
};

struct ResultSpec {
    std::string_view name;
    std::string_view help;
};

/// What kind of thing an element is.
struct Traits {
    bool holds_items = false;
    bool creates_items = false;
    bool ends_items = false;
    bool buffers = false;  ///< Items wait in it for what comes next, as in a queue.
    bool works = false;    ///< It has a utilization.
    bool carries = false;
    bool dispatches = false;
    bool takes_signals = false;
    bool steps = false;
};

/// A type starts from its base class's declaration and adds to it; see `Element::declare`. All text must last.
struct ElementType {
    std::string_view name;
    std::string_view family;  ///< Its section in the reference and the palette.
    std::string_view help;
    Traits traits;
    std::vector<PropertySpec> properties;
    std::vector<PortSpec> ports;
    std::vector<ResultSpec> results;
    Element* (*create)(Run& run) = nullptr;
    /// If set, picks the class by what the model has written, so that the plain case can have a lean one.
    Element* (*create_for)(Run& run, const Node& written) = nullptr;
    const Editor* editor = nullptr;  ///< Null for the default; see editor.h.

    /// Each replaces an inherited one of the same name.
    void add_properties(std::vector<PropertySpec> more);
    void add_results(const std::vector<ResultSpec>& more);
    void remove_properties(const std::vector<std::string_view>& names);
    [[nodiscard]] const PropertySpec* property(std::string_view key) const;
};

/// Every built-in type. The list is in src/elements/builtin.cpp.
const std::vector<ElementType>& builtin_types();

}  // namespace sluice
