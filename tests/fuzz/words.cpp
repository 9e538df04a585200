// Changes to text that keep most of its syntax.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "fuzz/target.h"

namespace sluice::fuzz {
namespace {

constexpr std::array<std::string_view, 18> awkward_numbers{
    "0",    "-1",    "1",      "2",   "0.5",   "1e-10",     "1e-300", "999999999", "3e9",
    "1e19", "1e308", "-1e308", "inf", "(0/0)", "(now - 1)", "now",    "9999",      "300"};

using Parts = std::vector<std::string_view>;

/// The longest stretches of characters for which `belongs` holds, outside comments.
Parts parts_of(std::string_view text, bool (*belongs)(char)) {
    Parts parts;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with("# ")) at = std::min(text.find('\n', at), text.size());
        const size_t start = at;
        while (at < text.size() && belongs(text[at])) ++at;
        if (at != start) parts.push_back(text.substr(start, at - start));
    }
    return parts;
}

Parts words_of(std::string_view text) {
    return parts_of(text, [](char c) { return is_name_character(c); });
}

/// What stands between commas, braces and line ends is mostly one `key: value`.
Parts entries_of(std::string_view text) {
    return parts_of(text, [](char c) { return c != ',' && c != '{' && c != '}' && c != '\n'; });
}

template <class List>
auto one_of(const List& list, Dice& dice) {
    return list.empty() ? typename List::value_type() : list[dice() % list.size()];
}

}  // namespace

std::string alter_words(std::string_view text, Dice& dice) {
    static const std::vector<std::string> samples = sample_texts(".yaml");
    const std::string_view sample = samples[dice() % samples.size()];
    const auto way = dice() % 8;
    Parts parts = way < 6 ? words_of(text) : entries_of(text);
    if (way < 4) std::erase_if(parts, [](std::string_view word) { return !is_digit(word.front()); });
    if (parts.empty()) return {};
    const std::string_view old = one_of(parts, dice);
    std::string fresh(way < 4 ? one_of(awkward_numbers, dice) : one_of(parts, dice));
    if (way == 5) fresh = one_of(words_of(sample), dice);
    if (way == 7) fresh = std::string(old).append(",").append(one_of(entries_of(sample), dice));
    return std::string(text).replace(old.data() - text.data(), old.size(), fresh);
}

}  // namespace sluice::fuzz
