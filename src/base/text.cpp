#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sluice {

bool is_name(std::string_view text) {
    return !text.empty() && !is_digit(text.front()) && std::all_of(text.begin(), text.end(), is_name_character);
}

bool has_word(std::string_view text, std::string_view word) {
    for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const size_t end = at + word.size();
        if ((at == 0 || !is_name_character(text[at - 1])) && (end == text.size() || !is_name_character(text[end]))) {
            return true;
        }
    }
    return false;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

size_t count_characters(std::string_view text) {
    return static_cast<size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string_view line_of(std::string_view text, size_t number) {
    for (; number > 0; --number) {
        const std::string_view line(text.begin(),
                                    std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
        if (number == 1) {
            return line;
        }
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
    }
    return {};
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || end != last || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string plain_decimal(double value) {
    // A double holds 15 digits, so large values get fewer decimals.
    const int whole_digits =
        std::isfinite(value) ? static_cast<int>(std::log10(std::max(1.0, std::abs(value)))) + 1 : 1;
    std::string text = fmt::format("{:.{}f}", value, std::clamp(15 - whole_digits, 1, 10));
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text;
}

std::string printable(std::string_view text, bool keep_lines) {
    std::string safe(text);
    for (char& c : safe) {
        if ((static_cast<unsigned char>(c) < ' ' && !(keep_lines && c == '\n')) || c == '\x7f') {
            c = ' ';
        }
    }
    return safe;
}

}  // namespace sluice
