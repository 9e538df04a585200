// Small helpers for text that users wrote.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sluice {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
/// False for the later bytes of a UTF-8 character.
inline bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }
/// Names may be written in any alphabet.
inline bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80U;
}

inline std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Whether `text` can be written in a script as one name.
bool is_name(std::string_view text);
/// Whether `word` stands in `text` other than as part of a longer name.
bool has_word(std::string_view text, std::string_view word);
std::string lower_case(std::string_view text);
size_t count_characters(std::string_view text);
/// Line `number` (from 1) without its ending; empty if there is none.
std::string_view line_of(std::string_view text, size_t number);
/// The finite decimal number that is the whole of `text`.
std::optional<double> parse_number(std::string_view text);
/// `value` with no exponent and no trailing zeros, to at most ten decimals.
std::string plain_decimal(double value);
/// With spaces for control characters, since users' text must not steer the terminal.
std::string printable(std::string_view text, bool keep_lines = false);

}  // namespace sluice
