#include "experiment/selection.h"

#include <algorithm>

namespace sluice {
namespace {

/// With `as_prefix`, whether some name that starts with `text` could match.
bool glob_matches(std::string_view pattern, std::string_view text, bool as_prefix = false) {
    size_t at = 0;
    size_t after_star = 0;
    size_t retry = 0;
    for (size_t i = 0; i < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            if (as_prefix) return true;
            after_star = ++at;
            retry = i;
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[i])) {
            ++at;
            ++i;
        } else if (after_star != 0) {
            at = after_star;
            i = ++retry;
        } else {
            return false;
        }
    }
    return as_prefix || pattern.find_first_not_of('*', at) == std::string_view::npos;
}

}  // namespace

Selection::Selection(std::span<const std::string> patterns) {
    for (const std::string& text : patterns) {
        const size_t wildcard = text.find_last_of("*?");
        patterns_.push_back({text, text.substr(wildcard + 1)});
        if (wildcard == std::string::npos) patterns_.push_back({text + ".*", ""});
    }
}

Selection::Share Selection::share_of(std::string_view prefix) const {
    Share share = wants_all() ? Share::all : Share::none;
    for (const Pattern& pattern : patterns_) {
        if (!glob_matches(pattern.text, prefix, true)) continue;
        if (pattern.text.ends_with('*') && glob_matches(pattern.text, prefix)) return Share::all;
        share = Share::some;
    }
    return share;
}

bool Selection::wants(std::string_view name) const {
    return wants_all() || std::ranges::any_of(patterns_, [&](const Pattern& pattern) {
               return name.ends_with(pattern.ending) && glob_matches(pattern.text, name);
           });
}

}  // namespace sluice
