#include "model/references.h"

#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace sluice {
namespace {

/// Takes the name from the front of `text`.
std::string_view take_name(std::string_view& text) {
    const std::string_view name(text.begin(), std::ranges::find_if(text, [](char c) { return c == '.' || c == '['; }));
    text.remove_prefix(name.size());
    return name;
}

/// The position of the bracket that closes the one at the start of `text`.
size_t closing_bracket(std::string_view text) {
    int depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        depth += static_cast<int>(text[at] == '[') - static_cast<int>(text[at] == ']');
        if (depth == 0) {
            return at;
        }
    }
    return std::string_view::npos;
}

bool mentions_index(std::string_view text, char letter) {
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == letter && (at == 0 || !is_name_character(text[at - 1])) &&
            (at + 1 == text.size() || !is_name_character(text[at + 1]))) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool Reference::follow(Direction direction, std::vector<Target>& found) {
    direction_ = direction;
    found_ = &found;
    if (text_.empty()) {
        load_.diagnostics.error(source_.place(), "the name of an element is missing here", "write it as a -> b");
        return false;
    }
    std::string_view rest = text_;
    const std::string_view name = take_name(rest);
    const Symbol symbol = scope_.find(name);
    if (symbol.kind == Symbol::Kind::unknown) {
        return unknown(name, fmt::format("there is no element '{}'", name), scope_.names(false));
    }
    return step(symbol, name, rest);
}

/// `symbol` is what `name` stands for, and `rest` follows the name.
bool Reference::step(const Symbol& symbol, std::string_view name, std::string_view rest) {
    if (symbol.kind == Symbol::Kind::broken) {
        return false;
    }
    if (symbol.kind == Symbol::Kind::array) {
        return enter_array(symbol, name, rest);
    }
    if (symbol.kind == Symbol::Kind::formula && rest.empty()) {
        return follow_inner(*symbol.scope, *symbol.source);
    }
    if (symbol.kind != Symbol::Kind::element && symbol.kind != Symbol::Kind::instance) {
        return fail(name, fmt::format("'{}' is not an element", name), "name something under `elements`");
    }
    if (rest.starts_with('[')) {
        return fail(name, fmt::format("'{}' is not an array", name), "remove the index, or give it a `count`");
    }
    if (!rest.empty() && (!rest.starts_with('.') || rest.size() == 1)) {
        return fail(rest, fmt::format("cannot read '{}' here", rest), "write NAME, NAME.port or NAME[index].port");
    }
    rest.remove_prefix(rest.empty() ? 0 : 1);
    if (symbol.kind == Symbol::Kind::instance) {
        return enter_instance(static_cast<const ModelScope&>(*symbol.scope), name, rest);
    }
    if (found_->size() == limits::connections) {
        load_.give_up(source_.place(), fmt::format("this names more than the limit of {} ends", limits::connections),
                      "");
    }
    found_->push_back({symbol.element, rest, place_of(rest.empty() ? name : rest)});
    return true;
}

bool Reference::enter_array(const Symbol& array, std::string_view name, std::string_view rest) {
    const auto size = static_cast<double>(array.entries.size());
    double first = 0;
    double last = size - 1;
    if (!rest.starts_with('[')) {
        spread_ = true;
    } else if (const size_t close = closing_bracket(rest); close == std::string_view::npos) {
        return fail(rest, "this bracket is never closed", "add ]");
    } else {
        const std::string_view subscript = trim(rest.substr(1, close - 1));
        rest.remove_prefix(close + 1);
        bool free = false;
        for (size_t which = 0; indices_ != nullptr && which < 2; ++which) {
            if (mentions_index(subscript, "ij"[which])) {
                indices_->extent.at(which) = std::max({indices_->extent.at(which), array.entries.size(), size_t{1}});
                free = true;
            }
        }
        if (subscript != "*") {
            const size_t dots = subscript.find("..");
            const std::optional<double> low = index(trim(subscript.substr(0, dots)));
            const std::optional<double> high =
                dots == std::string_view::npos ? low : index(trim(subscript.substr(dots + 2)));
            if (!low || !high) {
                return false;
            }
            if (!free && *low <= *high && (*low < 0 || *high >= size)) {
                return fail(subscript, fmt::format("'{}' has no member {}", name, *low < 0 ? *low : *high),
                            fmt::format("it has {}, counted from 0", size));
            }
            first = std::max(first, *low);
            last = std::min(last, *high);
        }
    }
    if (first > last) {
        return true;
    }
    const auto members = array.entries.subspan(static_cast<size_t>(first), static_cast<size_t>(last - first) + 1);
    return std::ranges::all_of(members, [&](const Symbol& member) { return step(member, name, rest); });
}

std::optional<double> Reference::index(std::string_view text) {
    if (indices_ != nullptr && (text == "i" || text == "j")) {
        return static_cast<double>(indices_->value[text == "i" ? 0 : 1]);
    }
    const IndexScope indexed(scope_, indices_ != nullptr ? std::optional(indices_->value[0]) : std::nullopt,
                             indices_ != nullptr ? std::optional(indices_->value[1]) : std::nullopt);
    const auto value = load_.compiler.constant(Node::scalar(text, place_of(text)), {indexed}, Compiler::Want::number);
    if (value && *value != std::floor(*value)) {
        fail(text, fmt::format("an index must be a whole number, not {}", *value),
             fmt::format("write floor({})", text));
        return std::nullopt;
    }
    return value;
}

bool Reference::enter_instance(const ModelScope& instance, std::string_view name, std::string_view rest) {
    const Node* ports = instance.body().find("ports");
    const std::string_view port = !rest.empty() ? rest : (direction_ == Direction::input ? "in" : "out");
    if (const Node* inside = ports != nullptr ? ports->find(port) : nullptr) {
        // What is said of the connection belongs on its own line, and not in the component.
        const size_t before = found_->size();
        const bool followed = follow_inner(instance, *inside);
        for (Target& target : std::span(*found_).subspan(before)) {
            target.place = target.port.empty() ? place_of(name) : target.place;
        }
        return followed;
    }
    if (rest.empty()) {
        return fail(
            name, fmt::format("'{}' has no port '{}'", name, port),
            fmt::format("name a port or an element after it, or give its component ports: {{{}: ELEMENT}}", port));
    }
    const std::string_view member = take_name(rest);
    if (const Symbol symbol = instance.member(member); symbol.kind != Symbol::Kind::unknown) {
        return step(symbol, member, rest);
    }
    std::vector<std::string> known = instance.names(true);
    for (const Entry& entry : ports != nullptr ? ports->entries() : std::span<const Entry>()) {
        known.emplace_back(entry.key.text());
    }
    return unknown(member, fmt::format("'{}' has no port or element '{}'", name, member), known);
}

/// Follows what a component's port or parameter stands for.
bool Reference::follow_inner(const Scope& scope, const Node& inside) {
    if (depth_ > 2 * limits::component_depth) {
        load_.give_up(inside.place(), "this leads back to itself", "name an element inside the component");
    }
    return std::ranges::all_of(one_or_more(inside), [&](const Node& each) {
        Reference inner(load_, scope, each, trim(each.text()));
        inner.depth_ = depth_ + 1;
        return inner.follow(direction_, *found_);
    });
}

bool Reference::unknown(std::string_view name, std::string message, const std::vector<std::string>& known) {
    std::string hint = did_you_mean(name, known);
    if (hint.empty()) {
        const bool spaced = name.find_first_of(" ,>") != std::string_view::npos;
        hint = spaced ? "write one name here, with -> between the ends of a connection" : "declare it under `elements`";
    }
    return fail(name, std::move(message), std::move(hint));
}

bool Reference::fail(std::string_view part, std::string message, std::string hint) {
    load_.diagnostics.error(place_of(part), std::move(message), std::move(hint),
                            static_cast<uint32_t>(count_characters(part)));
    return false;
}

Place Reference::place_of(std::string_view part) const {
    // Finding a place walks the text, so far into a very long chain its start has to do.
    constexpr size_t farthest = 4096;
    const auto offset = static_cast<size_t>(part.data() - source_.text().data());
    return offset == 0 || offset > farthest ? source_.place_at(0) : source_.place_at(offset);
}

Element* find_element(Load& load, const Scope& scope, const Node& name) {
    std::vector<Target> found;
    if (!Reference(load, scope, name, trim(name.text())).follow(Direction::input, found)) {
        return nullptr;
    }
    if (found.size() != 1 || !found.front().port.empty()) {
        load.diagnostics.error(name.place(), fmt::format("'{}' is not one element", name.text()),
                               "name one element, or one member of an array, with no port");
        return nullptr;
    }
    return found.front().element;
}

}  // namespace sluice
