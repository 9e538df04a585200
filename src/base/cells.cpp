#include "base/cells.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace sluice {
namespace {

void replace_all(std::string& text, std::string_view old_part, char replacement) {
    for (size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; ++at) {
        text.erase(at + 1, old_part.size() - 1);
        text[at] = replacement;
    }
}

/// Removes the marks between thousands, unless they stand where such marks cannot.
bool ungroup(std::string& whole, char mark) {
    const auto is_mark = [mark](char c) { return c == mark || c == ' ' || c == '\''; };
    const auto first = static_cast<size_t>(std::ranges::find_if(whole, is_mark) - whole.begin());
    if (first == whole.size()) {
        return true;
    }
    if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0) {
        return false;
    }
    for (size_t at = first; at < whole.size(); ++at) {
        if ((at - first) % 4 == 0 ? whole[at] != whole[first] : !is_digit(whole[at])) {
            return false;
        }
    }
    std::erase_if(whole, is_mark);
    return true;
}

}  // namespace

bool spells_missing(std::string_view cell) {
    static constexpr std::array<std::string_view, 10> spellings = {"",     "na",   "n/a", "#n/a", "nan",
                                                                   "null", "<na>", "-",   "--",   "."};
    return cell.size() <= 4 && std::ranges::find(spellings, lower_case(cell)) != spellings.end();
}

std::optional<double> read_number(std::string_view cell, DecimalMark mark) {
    const bool comma = mark == DecimalMark::comma;
    if (!comma || cell.find('.') == std::string_view::npos) {
        if (const std::optional<double> plain = parse_number(cell)) {
            return plain;
        }
    }
    constexpr size_t longest_number = 64;
    if (cell.empty() || cell.size() > longest_number) {
        return std::nullopt;
    }
    std::string text(cell);
    replace_all(text, "\u2212", '-');
    replace_all(text, "\u00A0", ' ');
    replace_all(text, "\u202F", ' ');
    if (text.size() > 2 && text.front() == '(' && text.back() == ')') {
        text = "-" + text.substr(1, text.size() - 2);
    } else if (text.back() == '-') {
        std::rotate(text.begin(), text.end() - 1, text.end());
    }
    const size_t start = text.front() == '-' || text.front() == '+' ? 1 : 0;
    const size_t end = std::min(text.find_first_of(comma ? ",eE" : ".eE"), text.size());
    std::string whole = text.substr(start, end - start);
    if (!ungroup(whole, comma ? '.' : ',')) {
        return std::nullopt;
    }
    if (comma && end < text.size() && text[end] == ',') {
        text[end] = '.';
    }
    return parse_number(text.substr(0, start) + whole + text.substr(end));
}

DecimalMark mark_shown_by(std::string_view cell) {
    if (cell.find_first_of(".,") == std::string_view::npos) {
        return DecimalMark::unknown;
    }
    const bool point = read_number(cell, DecimalMark::point).has_value();
    const bool comma = read_number(cell, DecimalMark::comma).has_value();
    if (point == comma) {
        return DecimalMark::unknown;
    }
    return point ? DecimalMark::point : DecimalMark::comma;
}

Table::Kind cell_kind(std::string_view cell) {
    if (read_number(cell, DecimalMark::point) || read_number(cell, DecimalMark::comma)) {
        return Table::Kind::numbers;
    }
    if (parse_date(cell, DateOrder::day_first) || parse_date(cell, DateOrder::month_first)) {
        return Table::Kind::dates;
    }
    return parse_clock(cell) ? Table::Kind::clock_times : Table::Kind::text;
}

std::string column_key(std::string_view name) {
    std::string key = lower_case(trim(name));
    std::ranges::replace_if(key, is_space, '_');
    return key;
}

}  // namespace sluice
