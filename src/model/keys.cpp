#include "model/keys.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/nearest.h"

namespace sluice {
namespace {

const PropertySpec* find_rule(const KeyRules& rules, std::string_view name) {
    for (const std::span<const PropertySpec> specs : {rules.more, rules.specs}) {
        if (const auto found = std::ranges::find(specs, name, &PropertySpec::name); found != specs.end()) {
            return &*found;
        }
    }
    return nullptr;
}

bool same_node(const Node& a, const Node& b) {
    return a.text().data() == b.text().data() && a.items().data() == b.items().data() &&
           a.entries().data() == b.entries().data();
}

}  // namespace

template <class T>
std::span<const T> KeyChecker::keep(const std::vector<T>& values) {
    return *arena_.make<std::vector<T>>(values);
}

const Node* KeyChecker::check(const Node& map, const KeyRules& rules) {
    if (!map.is_map()) {
        ++losses_;
        diagnostics_.error(map.place(), fmt::format("{} must be a map", rules.owner), "write it as {key: value, ...}");
        return nullptr;
    }
    const std::span<const Entry> written = map.entries();
    std::optional<std::vector<Entry>> mended;  // Only made once an entry has to change.
    for (size_t index = 0; index < written.size(); ++index) {
        const Entry& entry = written[index];
        const std::optional<Entry> checked = check_entry(map, entry, rules);
        if (!mended && !(checked && same_node(checked->key, entry.key) && same_node(checked->value, entry.value))) {
            mended.emplace(written.begin(), written.begin() + static_cast<ptrdiff_t>(index));
        }
        if (mended && checked) {
            mended->push_back(*checked);
        }
    }
    const Node* result = mended ? arena_.make<Node>(Node::map(keep(*mended), map.place())) : &map;
    check_required(map, *result, rules);
    return result;
}

std::optional<Entry> KeyChecker::check_entry(const Node& map, const Entry& entry, const KeyRules& rules) {
    Node key = entry.key;
    const PropertySpec* spec = find_rule(rules, key.text());
    if (spec == nullptr) {
        spec = explain_unknown(map, key, rules);
        if (spec == nullptr || entry.value.is_null()) {
            ++losses_;
            return std::nullopt;
        }
        key = Node::scalar(spec->name, key.place());
    }
    if (entry.value.is_null()) {
        const bool may_be_empty = spec->kind == PropertySpec::Kind::list || spec->kind == PropertySpec::Kind::map;
        if (!may_be_empty || spec->required) {
            ++losses_;
            diagnostics_.error(key.place(), fmt::format("'{}' has no value", key.text()),
                               spec->required ? std::string(spec->help) : "give it one, or remove the key");
        }
        return std::nullopt;
    }
    const std::optional<Node> value = spec->fields.empty() ? entry.value : check_inside(entry.value, *spec);
    return value ? std::optional(Entry{key, *value}) : std::nullopt;
}

/// Gives the property that was probably meant, if any.
const PropertySpec* KeyChecker::explain_unknown(const Node& map, const Node& key, const KeyRules& rules) {
    std::vector<std::string_view> unused;
    for (const std::span<const PropertySpec> specs : {rules.more, rules.specs}) {
        for (const PropertySpec& spec : specs) {
            if (map.find(spec.name) == nullptr) {
                unused.push_back(spec.name);
            }
        }
    }
    const std::optional<std::string_view> meant = nearest(key.text(), unused);
    diagnostics_.error(key.place(), fmt::format("{} has no property '{}'", rules.owner, key.text()),
                       unused.empty() ? "remove it" : suggest(key.text(), unused));
    return meant ? find_rule(rules, *meant) : nullptr;
}

std::optional<Node> KeyChecker::check_inside(const Node& value, const PropertySpec& spec) {
    if (spec.kind == PropertySpec::Kind::list && value.is_list()) {
        const std::string owner = fmt::format("an entry of '{}'", spec.name);
        std::vector<Node> items;
        for (const Node& item : value.items()) {
            if (const Node* checked = check(item, {owner, spec.fields})) {
                items.push_back(*checked);
            }
        }
        return std::ranges::equal(items, value.items(), same_node) ? value : Node::list(keep(items), value.place());
    }
    if (spec.kind == PropertySpec::Kind::map || (spec.kind != PropertySpec::Kind::list && value.is_map())) {
        const Node* checked = check(value, {"'" + std::string(spec.name) + "'", spec.fields});
        return checked != nullptr ? std::optional(*checked) : std::nullopt;
    }
    return value;
}

void KeyChecker::check_required(const Node& written, const Node& mended, const KeyRules& rules) {
    for (const std::span<const PropertySpec> specs : {rules.more, rules.specs}) {
        for (const PropertySpec& spec : specs) {
            if (spec.required && mended.find(spec.name) == nullptr && written.find(spec.name) == nullptr) {
                ++losses_;
                diagnostics_.error(written.place(), fmt::format("{} needs '{}'", rules.owner, spec.name),
                                   fmt::format("add {}: {}", spec.name, spec.help));
            }
        }
    }
}

}  // namespace sluice
