#include <fmt/core.h>
#include <sluice/dates.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>

#include "base/text.h"

namespace sluice {
namespace {

using Moment = std::chrono::sys_time<std::chrono::microseconds>;

int position_of_name(std::string_view name, std::span<const std::string_view> names) {
    const std::string lower = lower_case(name);
    const auto found = std::ranges::find_if(names, [&](std::string_view full) { return full.starts_with(lower); });
    return name.size() < 3 || found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

/// Takes the pieces of a date from the front of a text.
struct DateScanner {
    std::string_view rest;

    template <class Test>
    std::string_view take_while(Test test) {
        const std::string_view taken(rest.begin(), std::find_if_not(rest.begin(), rest.end(), test));
        rest.remove_prefix(taken.size());
        return taken;
    }
    bool take(char c) {
        const bool found = rest.starts_with(c);
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }
    /// A number of `fewest` to `most` digits, or -1.
    int number(size_t fewest, size_t most) {
        int value = 0;
        size_t count = 0;
        for (; count < most && !rest.empty() && is_digit(rest.front()); ++count, rest.remove_prefix(1)) {
            value = (value * 10) + (rest.front() - '0');
        }
        return count < fewest ? -1 : value;
    }
    std::optional<int64_t> clock();
    bool offset(std::optional<int32_t>& seconds);
};

std::optional<int64_t> DateScanner::clock() {
    int64_t hours = number(1, 6);
    const int minutes = take(':') ? number(2, 2) : -1;
    const int seconds = take(':') ? number(2, 2) : 0;
    if (hours < 0 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 59) {
        return std::nullopt;
    }
    double fraction = 0;
    if (take('.') || take(',')) {
        double weight = 1;
        for (const char digit : take_while(is_digit)) {
            fraction += (digit - '0') * (weight /= 10);
        }
    }
    take_while(is_space);
    if (const std::string half = lower_case(rest.substr(0, 2)); half == "am" || half == "pm") {
        if (hours < 1 || hours > 12) {
            return std::nullopt;
        }
        hours = (hours % 12) + (half == "pm" ? 12 : 0);
        rest.remove_prefix(2);
    }
    return (((((hours * 60) + minutes) * 60) + seconds) * microseconds_per_second) +
           std::llround(fraction * microseconds_per_second);
}

/// False if anything but an offset from UTC is left.
bool DateScanner::offset(std::optional<int32_t>& seconds) {
    rest = trim(rest);
    if (rest == "Z" || rest == "UTC" || rest == "GMT") {
        seconds = 0;
        return true;
    }
    const bool west = take('-');
    if (west || take('+')) {
        const int hours = number(2, 2);
        const int minutes = take(':') || !rest.empty() ? number(2, 2) : 0;
        if (hours < 0 || hours > 14 || minutes < 0 || minutes > 59) {
            return false;
        }
        seconds = (west ? -60 : 60) * ((hours * 60) + minutes);
    }
    return rest.empty();
}

/// A year, a month or a day, in the order written.
struct DateField {
    int value = -1;
    size_t digits = 0;  // None for a month's name.
};

std::optional<int64_t> date_from_fields(const std::array<DateField, 3>& field, DateOrder order, bool dotted) {
    const auto& [a, b, c] = field;
    if (a.digits == 4) {
        return b.digits <= 2 && c.digits != 0 && c.digits <= 2 ? make_date(a.value, b.value, c.value) : std::nullopt;
    }
    if ((c.digits != 2 && c.digits != 4) || a.digits > 2 || b.digits > 2 || a.digits + b.digits == 0) {
        return std::nullopt;
    }
    // A two-digit year lies between 1950 and 2049.
    const int year = c.value + (c.digits == 4 ? 0 : (c.value < 50 ? 2000 : 1900));
    const auto day_first = make_date(year, b.value, a.value);
    const auto month_first = make_date(year, a.value, b.value);
    if (a.digits == 0 || b.digits == 0) {
        return a.digits == 0 ? month_first : day_first;
    }
    if (order == DateOrder::day_first || order == DateOrder::month_first) {
        return order == DateOrder::day_first ? day_first : month_first;
    }
    // No convention puts the month first between dots.
    if (dotted || !month_first || day_first == month_first) {
        return day_first;
    }
    return day_first ? std::nullopt : month_first;
}

}  // namespace

std::optional<Date> parse_date(std::string_view text, DateOrder order) {
    const auto is_gap = [](char c) { return c == ' ' || c == ',' || c == '-' || c == '/' || c == '.'; };
    DateScanner scanner{trim(text)};
    if (DateScanner ahead = scanner; weekday_number(ahead.take_while(is_letter)) != 0) {
        ahead.take_while(is_gap);
        scanner = ahead;
    }
    std::array<DateField, 3> fields;
    std::array<std::string_view, 3> gaps;
    for (size_t i = 0; i < fields.size(); ++i) {
        gaps[i] = i > 0 ? scanner.take_while(is_gap) : std::string_view();
        if (i > 0 && gaps[i].empty()) {
            return std::nullopt;
        }
        const size_t before = scanner.rest.size();
        const int value = scanner.number(1, 4);
        fields[i] = value >= 0 ? DateField{value, before - scanner.rest.size()}
                               : DateField{month_number(scanner.take_while(is_letter)), 0};
    }
    // Without a month's name the gaps must match, or sums such as 2000 - 1 / 2 would pass for dates.
    const bool named = fields[0].digits == 0 || fields[1].digits == 0;
    if (!named && (gaps[1] != gaps[2] || !(gaps[1] == "-" || gaps[1] == "/" || gaps[1] == "." || gaps[1] == ". "))) {
        return std::nullopt;
    }
    const std::optional<int64_t> day = date_from_fields(fields, order, gaps[1].starts_with('.'));
    if (!day) {
        return std::nullopt;
    }
    Date date{*day, std::nullopt};
    if (scanner.rest.empty()) {
        return date;
    }
    if (scanner.take_while([](char c) { return c == ' ' || c == ',' || c == 'T' || c == 't'; }).empty()) {
        return std::nullopt;
    }
    const std::optional<int64_t> time = scanner.clock();
    if (!time || *time > microseconds_per_day || !scanner.offset(date.utc_offset)) {
        return std::nullopt;
    }
    date.microseconds += *time;
    return date;
}

std::optional<int64_t> parse_clock(std::string_view text) {
    DateScanner scanner{trim(text)};
    const std::optional<int64_t> time = scanner.clock();
    return scanner.rest.empty() ? time : std::nullopt;
}

bool may_be_dates(double least, double most, int64_t start) {
    constexpr double day_number_of_1970 = 25'569;
    constexpr double days_in_a_year = 366;
    const double start_number = day_number_of_1970 + (static_cast<double>(start) / microseconds_per_day);
    if (std::abs(least - start_number) <= days_in_a_year && most - least <= 50 * days_in_a_year) {
        return true;
    }
    const auto spells_date = [&](double number) {
        const auto digits = static_cast<int>(std::clamp(number, 0.0, 1e9));
        return digits == number && std::abs((digits / 10'000) - year_of(start)) <= 50 &&
               make_date(digits / 10'000, digits / 100 % 100, digits % 100);
    };
    return spells_date(least) && spells_date(most);
}

std::optional<int64_t> make_date(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1 || day > 31) {
        return std::nullopt;
    }
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok()) {
        return std::nullopt;
    }
    return Moment(std::chrono::sys_days(date)).time_since_epoch().count();
}

int year_of(int64_t microseconds) {
    const auto day = std::chrono::floor<std::chrono::days>(Moment(std::chrono::microseconds(microseconds)));
    return static_cast<int>(std::chrono::year_month_day(day).year());
}

int month_number(std::string_view name) {
    static constexpr std::array<std::string_view, 12> names = {"january",   "february", "march",    "april",
                                                               "may",       "june",     "july",     "august",
                                                               "september", "october",  "november", "december"};
    return position_of_name(name, names);
}

int weekday_number(std::string_view name) {
    static constexpr std::array<std::string_view, 7> names = {"monday", "tuesday",  "wednesday", "thursday",
                                                              "friday", "saturday", "sunday"};
    return position_of_name(name, names);
}

std::string format_date(int64_t microseconds) {
    const Moment moment{std::chrono::microseconds(microseconds)};
    const auto day = std::chrono::floor<std::chrono::days>(moment);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss time(moment - day);
    std::string text = fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                                   time.hours().count(), time.minutes().count(), time.seconds().count());
    if (time.subseconds().count() != 0) {
        text += fmt::format(".{:06}", time.subseconds().count());
        text.erase(text.find_last_not_of('0') + 1);
    }
    return text;
}

}  // namespace sluice
