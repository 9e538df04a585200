// The default editing hooks, and those of the types in this folder.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "elements/space/space_editors.h"

namespace sluice {
namespace {

std::string scalar_yaml(std::string_view text, bool quoted) {
    const auto is_plain = [](char c) {
        return is_name_character(c) || std::string_view(" .+-*/()").find(c) != std::string_view::npos;
    };
    if (!quoted && !text.empty() && std::ranges::all_of(text, is_plain) && text == trim(text) && text[0] != '*' &&
        text != "-" && !text.starts_with("- ")) {
        return std::string(text);
    }
    std::string yaml = "\"";
    for (const char c : text) {
        if (c == '\n') {
            yaml += "\\n";
        } else if (static_cast<unsigned char>(c) < ' ') {
            yaml += fmt::format("\\x{:02x}", c);
        } else {
            yaml += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
        }
    }
    return yaml + '"';
}

/// A list or a map on one line, with `write(key, node)` for each value. A list's keys are empty.
template <class Write>
std::string flow_yaml(const Node& node, Write write) {
    std::vector<std::string> parts;
    for (const Node& item : node.items()) {
        parts.push_back(write("", item));
    }
    for (const auto& [key, value] : node.entries()) {
        parts.push_back(scalar_yaml(key.text(), key.quoted()) + ": " + write(key.text(), value));
    }
    return node.is_map() ? fmt::format("{{{}}}", fmt::join(parts, ", ")) : fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string node_yaml(const Node& node) {
    if (node.is_list() || node.is_map()) {
        return flow_yaml(node, [](std::string_view /*key*/, const Node& each) { return node_yaml(each); });
    }
    return node.is_null() ? "null" : scalar_yaml(node.text(), node.quoted());
}

/// `sum` less the value, as a number if it is one and else as an expression.
std::string subtracted(double sum, std::string_view text) {
    if (const std::optional<double> number = parse_number(text)) {
        return fmt::format("{:.12g}", sum - *number + 0.0);
    }
    return scalar_yaml(sum == 0 ? fmt::format("-({})", text) : fmt::format("{:.12g} - ({})", sum, text), false);
}

/// `point` with one coordinate taken from `sum`.
std::string reflected(const Node& point, size_t axis, double sum) {
    std::vector<std::string> parts;
    for (size_t index = 0; index < (point.is_list() ? point.items().size() : 3); ++index) {
        // A point that is one expression, such as a parameter, may have no z.
        const std::string entry = index < 2 ? fmt::format("({})[{}]", point.text(), index)
                                            : fmt::format("({0})[2] if len({0}) > 2 else 0", point.text());
        const Node part = point.is_list() ? point.items()[index] : Node::scalar(entry);
        parts.push_back(index == axis ? subtracted(sum, part.text()) : node_yaml(part));
    }
    return fmt::format("[{}]", fmt::join(parts, ", "));
}

/// A mirror image is a turn, and a flip of the element's own y.
std::string flipped(const Node& point) { return reflected(point, 1, 0); }

/// `map` with the point under `key` flipped.
std::string flipped_field(const Node& map, std::string_view key) {
    return flow_yaml(
        map, [&](std::string_view each, const Node& value) { return each == key ? flipped(value) : node_yaml(value); });
}

template <class Write>
void edit_each(std::vector<Edit>& edits, const Subject& subject, std::string_view key, Write write) {
    if (const Node* node = subject.settings->find(key); node != nullptr && (node->is_list() || node->is_map())) {
        edits.push_back({std::string(key),
                         flow_yaml(*node, [&](std::string_view /*key*/, const Node& each) { return write(each); })});
    }
}

Joining refusal(std::string reason) { return {.reason = std::move(reason)}; }

/// The ports' kinds that a type could have. Some get their ports from their settings.
const PortSpec* first_port(const ElementType& type, Direction direction, Carries carries) {
    static constexpr PortSpec by_settings{"", Direction::input, Carries::records};
    const auto found = std::ranges::find_if(
        type.ports, [&](const PortSpec& port) { return port.direction == direction && port.carries == carries; });
    if (found != type.ports.end()) {
        return &*found;
    }
    return carries == Carries::records && type.traits.steps && type.ports.empty() ? &by_settings : nullptr;
}

Joining add_need(const Subject& resource, const Subject& station) {
    const Node* needs = station.settings->find("needs");
    if (needs != nullptr && needs->find(resource.name) != nullptr) {
        return refusal(fmt::format("{} needs {} already", station.name, resource.name));
    }
    std::string yaml = needs != nullptr && !needs->entries().empty() ? node_yaml(*needs) : "";
    yaml = yaml.empty() ? "{" : yaml.substr(0, yaml.size() - 1) + ", ";
    return {.kind = Joining::Kind::settings,
            .to_edits = {{"needs", yaml + scalar_yaml(resource.name, false) + ": 1}"}}};
}

class ConveyorEditor final : public Editor {
    [[nodiscard]] std::vector<Edit> mirror(const Subject& subject, Axis axis, double about) const override {
        std::vector<Edit> edits = Editor::mirror(subject, axis, about);
        edit_each(edits, subject, "path", flipped);
        return edits;
    }
};

class NetworkEditor final : public Editor {
    [[nodiscard]] std::vector<Edit> mirror(const Subject& subject, Axis axis, double about) const override {
        std::vector<Edit> edits = Editor::mirror(subject, axis, about);
        edit_each(edits, subject, "nodes",
                  [](const Node& node) { return node.is_map() ? flipped_field(node, "position") : flipped(node); });
        return edits;
    }
    [[nodiscard]] std::optional<Joining> claim(const Subject& from, const Subject& to) const override {
        if (from.type->property("network") == nullptr) {
            return refusal("only a mover can be put on a network");
        }
        return Joining{.kind = Joining::Kind::settings, .from_edits = {{"network", scalar_yaml(to.name, false)}}};
    }
};

class DispatcherEditor final : public Editor {
    static std::vector<Edit> enlist(const Subject& dispatcher, const Subject& mover) {
        std::vector<std::string> names;
        if (const Node* movers = dispatcher.settings->find("movers"); movers != nullptr && !movers->is_null()) {
            std::ranges::transform(movers->is_list() ? movers->items() : std::span(movers, 1),
                                   std::back_inserter(names), node_yaml);
        }
        if (const std::string name = scalar_yaml(mover.name, false); std::ranges::find(names, name) == names.end()) {
            names.push_back(name);
        }
        return {{"movers", fmt::format("[{}]", fmt::join(names, ", "))}};
    }

    [[nodiscard]] Joining drag(const Subject& from, const Subject& to) const override {
        return to.type->traits.carries ? Joining{.kind = Joining::Kind::settings, .from_edits = enlist(from, to)}
                                       : Editor::drag(from, to);
    }
    [[nodiscard]] std::optional<Joining> claim(const Subject& from, const Subject& to) const override {
        if (!from.type->traits.carries) {
            return std::nullopt;
        }
        return Joining{.kind = Joining::Kind::settings, .to_edits = enlist(to, from)};
    }
};

}  // namespace

std::vector<Edit> Editor::copy_settings(const Subject& from, const Subject& to) const {
    std::vector<Edit> edits;
    for (const PropertySpec& property : to.type->properties) {
        const std::string_view key = property.name;
        const PropertySpec* theirs = from.type->property(key);
        if (theirs == nullptr || theirs->kind != property.kind || theirs->choices != property.choices ||
            key == "position" || key == "rotation" || key == "parent") {
            continue;
        }
        if (const Node* value = from.settings->find(key)) {
            edits.push_back({std::string(key), node_yaml(*value)});
        } else if (to.settings->find(key) != nullptr && !property.required) {
            edits.push_back({std::string(key), ""});
        }
    }
    return edits;
}

std::vector<Edit> Editor::mirror(const Subject& subject, Axis axis, double about) const {
    const std::array<Node, 2> origin{Node::scalar("0"), Node::scalar("0")};
    const Node* position = subject.settings->find("position");
    std::vector<Edit> edits{{"position", reflected(position != nullptr ? *position : Node::list(origin),
                                                   static_cast<size_t>(axis), 2 * about)}};
    const Node* rotation = subject.settings->find("rotation");
    const double half_turn = axis == Axis::x ? 180 : 0;
    if (rotation != nullptr && rotation->items().size() == 3) {
        const std::span<const Node> turns = rotation->items();
        edits.push_back({"rotation", fmt::format("[{}, {}, {}]", subtracted(0, turns[0].text()), node_yaml(turns[1]),
                                                 subtracted(half_turn, turns[2].text()))});
    } else {
        const std::string turn = subtracted(half_turn, rotation != nullptr ? rotation->text() : "0");
        edits.push_back({"rotation", turn == "0" ? "" : turn});
    }
    for (const std::string_view key : {"pick_offset", "place_offset"}) {
        if (const Node* offset = subject.settings->find(key)) {
            edits.push_back({std::string(key), flipped(*offset)});
        }
    }
    edit_each(edits, subject, "spheres", [](const Node& sphere) { return flipped_field(sphere, "offset"); });
    return edits;
}

Joining Editor::drag(const Subject& from, const Subject& to) const {
    if (from.name == to.name) {
        return refusal("drag to another element");
    }
    const Traits& traits = from.type->traits;
    if (traits.carries || traits.dispatches) {
        if (first_port(*to.type, Direction::output, Carries::items) == nullptr) {
            return refusal(fmt::format("{} sends no items for {} to carry", to.name, from.name));
        }
        return {.kind = Joining::Kind::carrier};
    }
    for (const Carries carries : {Carries::items, Carries::signals, Carries::records}) {
        if (first_port(*from.type, Direction::output, carries) != nullptr &&
            first_port(*to.type, Direction::input, carries) != nullptr) {
            return {.kind = Joining::Kind::connection, .carries = carries};
        }
    }
    if (traits.works && !traits.holds_items && to.type->property("needs") != nullptr) {
        return add_need(from, to);
    }
    if (to.type->traits.carries) {
        return refusal(fmt::format("drag from {} to the element whose items it is to carry", to.name));
    }
    return refusal(fmt::format("a {} sends nothing that a {} takes", from.type->name, to.type->name));
}

std::optional<Joining> Editor::claim(const Subject& /*from*/, const Subject& /*to*/) const { return std::nullopt; }

const Editor& editor_of(const ElementType& type) {
    static const Editor usual;
    return type.editor != nullptr ? *type.editor : usual;
}

Joining join(const Subject& from, const Subject& to) {
    std::optional<Joining> claimed = editor_of(*to.type).claim(from, to);
    return claimed ? *std::move(claimed) : editor_of(*from.type).drag(from, to);
}

const Editor& conveyor_editor() {
    static const ConveyorEditor editor;
    return editor;
}

const Editor& network_editor() {
    static const NetworkEditor editor;
    return editor;
}

const Editor& dispatcher_editor() {
    static const DispatcherEditor editor;
    return editor;
}

}  // namespace sluice
