// The element reference, from the types' declarations.

#include <fmt/format.h>
#include <sluice/holder.h>
#include <sluice/report.h>
#include <sluice/signals.h>
#include <sluice/stepped.h>

#include <algorithm>
#include <cmath>

namespace sluice {
namespace {

std::string cell(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '|' || c == '*' || c == '<') escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string what_it_takes(const PropertySpec& property) {
    using enum PropertySpec::Kind;
    switch (property.kind) {
        case number: return "constant";
        case expression: return "expression";
        case duration: return "duration";
        case condition: return "condition";
        case hook: return "script";
        case choice: return fmt::format("`{}`", fmt::join(property.choices, "`, `"));
        case flag: return "`true`, `false`";
        case text: return "text";
        case file: return "file";
        case element: return "element";
        case list: return "list";
        case map: return "map";
        default: return "";
    }
}

std::string property_rows(const PropertySpec& property, const std::string& parent = "") {
    std::string takes = what_it_takes(property);
    if (!property.unit.empty()) takes += fmt::format(" ({})", property.unit);
    if (std::isfinite(property.min)) takes += fmt::format(", from {}", property.min);
    if (std::isfinite(property.max)) takes += fmt::format(", up to {}", property.max);
    const std::string fallback = property.fallback.empty() ? "" : fmt::format("`{}`", property.fallback);
    const std::string name = parent + std::string(property.name);
    std::string rows = fmt::format("| `{}` | {} | {} | {} |\n", name, takes, property.required ? "required" : fallback,
                                   cell(property.help));
    for (const PropertySpec& field : property.fields) rows += property_rows(field, name + ".");
    return rows;
}

template <class Spec>
bool is_among(const Spec& spec, const std::vector<Spec>& specs) {
    return std::ranges::any_of(specs,
                               [&](const Spec& other) { return other.name == spec.name && other.help == spec.help; });
}

/// The tables of what `type` has and `base` has not.
std::string tables(const ElementType& type, const ElementType& base) {
    std::string properties;
    for (const PropertySpec& property : type.properties) {
        if (!is_among(property, base.properties)) properties += property_rows(property);
    }
    std::string results;
    for (const ResultSpec& result : type.results) {
        if (!is_among(result, base.results)) results += fmt::format("| `{}` | {} |\n", result.name, cell(result.help));
    }
    return (properties.empty() ? "" : "\n| property | takes | default | meaning |\n|---|---|---|---|\n" + properties) +
           (results.empty() ? "" : "\n| result | meaning |\n|---|---|\n" + results);
}

std::string ports_line(const ElementType& type) {
    constexpr std::array<std::string_view, 3> carried = {"items", "signals", "records"};
    std::vector<std::string> ports;
    ports.reserve(type.ports.size());
    for (const PortSpec& port : type.ports) {
        ports.push_back(fmt::format("`{}` ({} {})", port.name, port.direction == Direction::input ? "takes" : "sends",
                                    carried.at(static_cast<size_t>(port.carries))));
    }
    return ports.empty() ? "" : fmt::format("\nPorts: {}.\n", fmt::join(ports, ", "));
}

std::string type_section(const ElementType& type, const ElementType& base) {
    std::vector<std::string_view> lacking;
    for (const PropertySpec& property : base.properties) {
        if (type.property(property.name) == nullptr) lacking.push_back(property.name);
    }
    return fmt::format("\n### {}\n\n{}\n", type.name, type.help) + ports_line(type) +
           (lacking.empty() ? "" : fmt::format("\nIt has no `{}`.\n", fmt::join(lacking, "`, `"))) + tables(type, base);
}

}  // namespace

std::string element_reference(const std::vector<ElementType>& types) {
    const ElementType element = Element::declare();
    const ElementType holder = Holder::declare();
    std::string text =
        "# Elements\n\n"
        "<!-- Made by `sluice schema --markdown` from the types' declarations: edit those. -->\n\n"
        "A *constant* may use parameters. An *expression*, a *duration* or a *condition* is evaluated during the run;\n"
        "[scripts.md](scripts.md) has the language.\n\n"
        "| type | what it is |\n|---|---|\n";
    std::vector<std::string_view> families;
    for (const ElementType& type : types) {
        text += fmt::format("| [`{0}`](#{0}) | {1} |\n", type.name, cell(type.help));
        if (std::ranges::find(families, type.family) == families.end()) families.push_back(type.family);
    }
    text += "\n## Every element\n" + tables(element, {});
    text += "\n## Every element that holds items\n" + tables(holder, element);
    text += "\n## Connections that carry items\n" + tables({.properties = Holder::connection_properties()}, {});
    text += "\n## Connections that carry signals\n" + tables({.properties = SignalOutlet::connection_properties()}, {});
    text += "\n## Connections that carry records\n" + tables({.properties = Stepped::connection_properties()}, {});
    for (const std::string_view family : families) {
        text += fmt::format("\n## Types: {}\n", family);
        for (const ElementType& type : types) {
            if (type.family == family) text += type_section(type, type.traits.holds_items ? holder : element);
        }
    }
    return text;
}

}  // namespace sluice
