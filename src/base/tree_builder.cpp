#include "base/tree_builder.h"

#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/text.h"

namespace sluice {
namespace {

static_assert(sizeof(Node) == 16, "the largest models hold millions of nodes");

constexpr size_t largest_searched_map = 16;
/// Long text counts as many values against the limit on aliases.
constexpr size_t bytes_per_weight = 32;

bool is_merge_key(const Node& key) { return key.text() == "<<" && !key.quoted(); }

bool spells_null(std::string_view text) {
    return text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL";
}

/// The maps that a merge key's value names.
std::span<const Node> merged_maps(const Node& value) { return value.is_list() ? value.items() : std::span(&value, 1); }

/// Walks through a scalar as it stands in the file.
struct SourceCursor {
    std::string_view rest;
    Place place;

    void advance() {
        const char c = rest.front();
        rest.remove_prefix(1);
        if (c == '\n' || (c == '\r' && !rest.starts_with('\n'))) {
            place = {place.line + 1, 1};
        } else if (starts_character(c)) {
            ++place.column;
        }
    }
    template <class Test>
    void advance_while(Test test) {
        while (!rest.empty() && test(rest.front())) {
            advance();
        }
    }
};

/// Folding and indenting change only white space, so the other characters of `text` pair up with those of `source`.
Place align(std::string_view text, size_t offset, SourceCursor source, bool quoted) {
    const char opener = source.rest.empty() ? ' ' : source.rest.front();
    if (quoted) {
        source.advance();
    } else if (opener == '|' || opener == '>') {
        source.advance_while([](char c) { return c != '\n' && c != '\r'; });
    }
    for (size_t at = 0; at <= offset && at < text.size(); ++at) {
        if (quoted && opener == '"' && source.rest.starts_with('\\') && source.rest.size() > 2 && at < offset) {
            source.advance();
            source.advance();
        } else if (!is_space(text[at])) {
            source.advance_while([&](char c) { return c != text[at] && !(quoted && opener == '"' && c == '\\'); });
            const bool doubled = quoted && (source.rest.starts_with(opener == '"' ? '\\' : '\''));
            for (int step = doubled ? 2 : 1; at < offset && step > 0 && !source.rest.empty(); --step) {
                source.advance();
            }
        }
    }
    return source.place;
}

}  // namespace

Place Node::place_at(size_t offset) const {
    if (!is_scalar() || line_ == 0 || column_ == 0) {
        return place();
    }
    if (!rewritten_) {
        return {place().line, static_cast<uint32_t>(column_ + quoted_ + count_characters(text().substr(0, offset)))};
    }
    return align(text(), offset, {static_cast<const std::string_view*>(data_)[-1], place()}, quoted());
}

void TreeBuilder::scalar(std::string_view value, std::string_view source, Style style, Place place,
                         std::string_view anchor) {
    check_size(value.size(), place);
    Node node(Node::Kind::scalar, nullptr, value.size(), place);
    node.quoted_ = style == Style::quoted;
    const std::string_view inside = node.quoted() ? source.substr(1, source.size() - 2) : source;
    if (style == Style::plain && spells_null(value) && !expects_key()) {
        node.kind_ = Node::Kind::null;
    } else if (inside == value) {
        node.data_ = inside.data();
    } else {
        void* memory = arena_.allocate(sizeof(std::string_view) + value.size(), alignof(std::string_view));
        node.data_ = std::memcpy(new (memory) std::string_view(source) + 1, value.data(), value.size());  // NOLINT
        node.rewritten_ = true;
    }
    const size_t weight = 1 + (value.size() / bytes_per_weight);
    weight_ += weight;
    if (!anchor.empty()) {
        anchors_[std::string(anchor)] = {node, weight, 0};
    }
    pending_.push_back(node);
}

void TreeBuilder::alias(std::string_view name, Place place) {
    const auto found = anchors_.find(std::string(name));
    if (found == anchors_.end()) {
        std::vector<std::string_view> names;
        names.reserve(anchors_.size());
        for (const auto& [known, anchored] : anchors_) {
            names.push_back(known);
        }
        std::sort(names.begin(), names.end());
        const std::string near = did_you_mean(name, names);
        diagnostics_.error(place, fmt::format("no anchor '&{}' is complete before this alias", name),
                           near.empty() ? fmt::format("mark the original with &{} further up", name) : near);
        throw ModelError(diagnostics_.sorted());
    }
    count_expansion(found->second.weight, place);
    check_depth(open_.size() + found->second.height, place);
    push(found->second.node, found->second.height);
}

void TreeBuilder::open(bool map, bool flow, Place place, std::string_view anchor) {
    check_depth(open_.size() + 1, place);
    open_.push_back({pending_.size(), weight_++, 1, place, map, flow, std::string(anchor)});
}

void TreeBuilder::close() {
    const Open& open = open_.back();
    const auto children = std::span<const Node>(pending_).subspan(open.first);
    Node node = open.map ? finish_map(children, open.place) : finish_list(children, open.place);
    const size_t height = open.height;
    if (!open.anchor.empty()) {
        anchors_[open.anchor] = {node, weight_ - open.weight_before, height};
    }
    pending_.resize(open.first);
    open_.pop_back();
    push(node, height);
}

void TreeBuilder::push(const Node& node, size_t height) {
    if (!open_.empty()) {
        open_.back().height = std::max(open_.back().height, height + 1);
    }
    pending_.push_back(node);
}

Node TreeBuilder::finish_list(std::span<const Node> children, Place place) {
    check_size(children.size(), place);
    Node* const items = static_cast<Node*>(arena_.allocate(children.size_bytes(), alignof(Node)));
    std::uninitialized_copy(children.begin(), children.end(), items);
    return Node::list({items, children.size()}, place);
}

Node TreeBuilder::finish_map(std::span<const Node> children, Place place) {
    size_t room = children.size() / 2;
    bool merges = false;
    for (size_t at = 0; at + 1 < children.size(); at += 2) {
        if (is_merge_key(children[at])) {
            merges = true;
            for (const Node& from : merged_maps(children[at + 1])) {
                room += from.entries().size();
            }
        }
    }
    check_size(room, place);
    entries_ = {static_cast<Entry*>(arena_.allocate(room * sizeof(Entry), alignof(Entry))), 0};
    slots_.assign(room > largest_searched_map ? std::bit_ceil(2 * room) : 0, 0);
    for (size_t at = 0; at + 1 < children.size(); at += 2) {
        if (!children[at].is_scalar()) {
            diagnostics_.error(children[at].place(), "a key must be a name, not a list or a map", "write name: value");
        } else if (!merges || !is_merge_key(children[at])) {
            add_entry({children[at], children[at + 1]}, false);
        }
    }
    // Merged entries come last, so that the map's own keys win wherever they are written.
    for (size_t at = 0; merges && at + 1 < children.size(); at += 2) {
        if (is_merge_key(children[at])) {
            merge(children[at + 1]);
        }
    }
    return Node::map(entries_, place);
}

void TreeBuilder::merge(const Node& from) {
    for (const Node& map : merged_maps(from)) {
        if (!map.is_map()) {
            diagnostics_.error(map.place(), "'<<' merges maps, and this is not one", "write <<: *anchor");
        }
        count_expansion(map.entries().size(), map.place());
        for (const Entry& entry : map.entries()) {
            add_entry(entry, true);
        }
    }
}

void TreeBuilder::add_entry(const Entry& entry, bool merged) {
    const std::string_view key = entry.key.text();
    const Entry* earlier = nullptr;
    if (slots_.empty()) {
        const auto found = std::ranges::find_if(entries_, [&](const Entry& other) { return other.key.text() == key; });
        earlier = found == entries_.end() ? nullptr : &*found;
    } else {
        constexpr uint64_t position = UINT32_MAX;
        const uint64_t hash = std::hash<std::string_view>()(key);
        size_t slot = hash & (slots_.size() - 1);
        while (slots_[slot] != 0 &&
               ((slots_[slot] ^ hash) > position || entries_[(slots_[slot] & position) - 1].key.text() != key)) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        if (slots_[slot] != 0) {
            earlier = &entries_[(slots_[slot] & position) - 1];
        } else {
            slots_[slot] = (hash & ~position) | (entries_.size() + 1);
        }
    }
    if (earlier == nullptr) {
        entries_ = {entries_.data(), entries_.size() + 1};
        std::construct_at(&entries_.back(), entry);
    } else if (!merged) {
        diagnostics_.error(entry.key.place(), fmt::format("'{}' is written twice", key),
                           fmt::format("it is also on line {}: rename or remove one", earlier->key.place().line));
    }
}

void TreeBuilder::count_expansion(size_t weight, Place place) {
    weight_ += weight;
    expansion_ += weight;
    if (expansion_ > limits::alias_nodes) {
        diagnostics_.error(place,
                           fmt::format("aliases expand to more than the limit of {} values", limits::alias_nodes),
                           "use a component or an array for what repeats");
        throw ModelError(diagnostics_.sorted());
    }
}

void TreeBuilder::check_size(size_t size, Place place) {
    if (size > limits::yaml_size) [[unlikely]] {
        diagnostics_.error(place,
                           fmt::format("this is longer than the limit of {} entries or bytes", limits::yaml_size),
                           "move long data to a CSV file");
        throw ModelError(diagnostics_.sorted());
    }
}

void TreeBuilder::check_depth(size_t depth, Place place) {
    if (depth > limits::yaml_depth) {
        diagnostics_.error(place, fmt::format("lists and maps nest deeper than the limit of {}", limits::yaml_depth),
                           "check for brackets that are never closed");
        throw ModelError(diagnostics_.sorted());
    }
}

}  // namespace sluice
