#include "model/read_schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"

namespace sluice {
namespace {

using Steps = std::vector<StepSchedule::Step>;

constexpr int64_t microseconds_per_week = 7 * microseconds_per_day;

/// Takes the text before the first of `marks`, and the mark.
std::string_view take_until(std::string_view& text, std::string_view marks) {
    const std::string_view taken = text.substr(0, text.find_first_of(marks));
    text = trim(text.substr(std::min(taken.size() + 1, text.size())));
    return trim(taken);
}

void key_error(const Setup& map, size_t index, std::string message, std::string hint) {
    const Node& key = map.node()->entries()[index].key;
    map.diagnostics().error(key.place(), std::move(message), std::move(hint), static_cast<uint32_t>(key.text().size()));
}

// Steps.

/// Pairs from a parameter or another expression.
Steps computed_steps(const Setup& steps) {
    const Values& values = steps.run().values();
    const auto is_pair = [&](double pair) {
        return kind_of(pair) == ValueKind::list && values.list_of(pair).size() == 2 && values.list_of(pair)[0] >= 0 &&
               values.list_of(pair)[1] == values.list_of(pair)[1];
    };
    const double list = steps.value();
    Steps read;
    if (kind_of(list) == ValueKind::list && std::ranges::all_of(values.list_of(list), is_pair)) {
        for (const double pair : values.list_of(list)) {
            read.push_back({to_ticks(values.list_of(pair)[0]), values.list_of(pair)[1]});
        }
    }
    return read;
}

Steps written_steps(Load& load, const Setup& steps) {
    Steps read;
    for (const Setup& step : steps.items()) {
        if (step.node()->items().size() != 2) {
            step.error("a step is a time and a value", "write it as [8 h, 3]");
            continue;
        }
        // A dated step may lie before the start, and then gives the first value.
        const std::vector<Setup> pair = step.items();
        const Node& time = *pair[0].node();
        read.push_back(
            {looks_like_date(time.text()) ? load.date(time).value_or(0) : pair[0].ticks(), pair[1].number()});
    }
    return read;
}

std::unique_ptr<Schedule> read_steps(Load& load, const Setup& steps, const Setup& repeat) {
    const size_t errors = load.diagnostics.error_count();
    Steps read = steps.node()->is_list() ? written_steps(load, steps) : computed_steps(steps);
    const Tick period = repeat.ticks(never);
    if (load.diagnostics.error_count() != errors) {
        return nullptr;
    }
    const auto step_at = [&](ptrdiff_t index) {
        return steps.node()->is_list() ? steps.items()[static_cast<size_t>(index)] : steps;
    };
    const auto stall = std::ranges::adjacent_find(read, std::greater_equal(), &StepSchedule::Step::time);
    if (read.empty()) {
        steps.error("'steps' must be a list of [time, value]", "write it as [[0, 2], [4 h, 3]]");
    } else if (stall != read.end()) {
        step_at(stall + 1 - read.begin())
            .error("this step is not later than the one before", "list the steps in order of time");
    } else if (period == never && read.front().time > 0) {
        step_at(0).error("the profile has no value before its first step", "add a step at time 0");
    } else if (period != never && (read.front().time < 0 || read.back().time >= period)) {
        repeat.error("every step must come from time 0 on, and before 'repeat'",
                     "make the period longer than the last step's time");
    } else {
        for (const StepSchedule::Step& step : read) {
            load.count_step(std::max<Tick>(step.time, 0));
        }
        return std::make_unique<StepSchedule>(std::move(read), period == never ? 0 : period);
    }
    return nullptr;
}

// Weekly.

/// From `mon`, `mon-fri`, `fri-mon` or `mon,wed`, as numbers from 0 for Monday. Nothing, or `daily`, is every day.
std::optional<std::vector<int>> read_days(std::string_view text) {
    if (text.empty() || lower_case(text) == "daily") {
        text = "mon-sun";
    }
    std::vector<int> days;
    while (!text.empty()) {
        std::string_view range = take_until(text, ",");
        const bool single = range.find('-') == std::string_view::npos;
        const int first = weekday_number(take_until(range, "-"));
        const int last = single ? first : weekday_number(range);
        if (first == 0 || last == 0) {
            return std::nullopt;
        }
        for (int day = first; day <= (last < first ? last + 7 : last); ++day) {
            days.push_back((day - 1) % 7);
        }
    }
    return days;
}

/// From `08:00-12:00, 13:00-17:00`, as beginnings and ends. One that ends before it begins runs into the next day.
std::optional<std::vector<std::pair<int64_t, int64_t>>> read_hours(std::string_view text) {
    std::vector<std::pair<int64_t, int64_t>> hours;
    for (text = text.empty() ? "00:00-24:00" : text; !text.empty();) {
        std::string_view range = take_until(text, ",");
        const std::optional<int64_t> begin = parse_clock(take_until(range, "-"));
        const std::optional<int64_t> end = parse_clock(range);
        if (!begin || !end || *begin >= microseconds_per_day || *end > microseconds_per_day) {
            return std::nullopt;
        }
        hours.emplace_back(*begin, *end > *begin ? *end : *end + microseconds_per_day);
    }
    return hours;
}

/// Sets the value from `begin` to `end`, which lie within one week. `week` has the value from each key on.
void paint(std::map<int64_t, double>& week, int64_t begin, int64_t end, double value) {
    if (begin < end) {
        const double afterwards = std::prev(week.upper_bound(end))->second;
        week.erase(week.lower_bound(begin), week.upper_bound(end));
        week.insert({{begin, value}, {end, afterwards}});
    }
}

std::unique_ptr<Schedule> read_weekly(Load& load, const Setup& weekly, double otherwise) {
    // The week is laid out from time 0, which is the start of a Monday unless the model has a date.
    constexpr int64_t first_monday = 4 * microseconds_per_day;
    const int64_t zero =
        load.calendar.start ? (load.calendar.start->microseconds - first_monday) % microseconds_per_week : 0;
    std::map<int64_t, double> week{{0, otherwise}};
    const std::vector<Setup> entries = weekly.entries();
    for (size_t index = 0; index < entries.size(); ++index) {
        const std::string_view key = entries[index].key();
        const auto digit = static_cast<size_t>(std::ranges::find_if(key, is_digit) - key.begin());
        const auto days = read_days(trim(key.substr(0, digit)));
        const auto hours = read_hours(key.substr(digit));
        if (!days || !hours) {
            key_error(weekly, index, fmt::format("cannot read the {} in '{}'", days ? "hours" : "days", key),
                      "write days, hours or both, as in sat, 22:00-06:00 or mon-fri 08:00-17:00");
            continue;
        }
        const double value = entries[index].number();
        for (const int day : *days) {
            for (const auto& [from, until] : *hours) {
                const int64_t begin =
                    ((day * microseconds_per_day) + from - zero + microseconds_per_week) % microseconds_per_week;
                const int64_t end = begin + (until - from);
                paint(week, begin, std::min(end, microseconds_per_week), value);
                paint(week, 0, end - microseconds_per_week, value);
            }
        }
    }
    week.erase(microseconds_per_week);
    Steps steps;
    for (const auto& [time, value] : week) {
        if (steps.empty() || steps.back().value != value) {
            steps.push_back({load.calendar.ticks(time), value});
            load.count_step(steps.back().time);
        }
    }
    const Tick period = steps.size() > 1 ? load.calendar.ticks(microseconds_per_week) : 0;
    load.count_step(period);
    return std::make_unique<StepSchedule>(std::move(steps), period);
}

// Yearly.

/// From `apr`, `apr 15` or `15 apr`, with an optional clock time.
std::optional<YearlySchedule::Step> read_day_of_year(std::string_view text) {
    YearlySchedule::Step step{0, 1, 0, 0};
    while (!text.empty()) {
        const std::string_view word = take_until(text, " ");
        if (const std::optional<int64_t> clock = parse_clock(word); clock && *clock < microseconds_per_day) {
            step.clock = *clock;
        } else if (word.size() <= 2 && std::ranges::all_of(word, is_digit)) {
            step.day = static_cast<int>(parse_number(word).value_or(0));
        } else if (step.month == 0 && month_number(word) != 0) {
            step.month = month_number(word);
        } else {
            return std::nullopt;
        }
    }
    constexpr int leap_year = 2000;
    return make_date(leap_year, step.month, step.day) ? std::optional(step) : std::nullopt;
}

std::unique_ptr<Schedule> read_yearly(Load& load, const Setup& yearly) {
    if (!load.calendar.start) {
        yearly.error("a yearly profile needs run.start", "give the date of time 0, as in run: {start: 2024-01-01}");
        return nullptr;
    }
    std::map<std::tuple<int, int, int64_t>, YearlySchedule::Step> by_date;
    const std::vector<Setup> entries = yearly.entries();
    for (size_t index = 0; index < entries.size(); ++index) {
        std::optional<YearlySchedule::Step> step = read_day_of_year(entries[index].key());
        if (!step) {
            key_error(yearly, index, fmt::format("'{}' is not a day of the year", entries[index].key()),
                      "write it like apr, apr 15 or apr 15 06:00");
            continue;
        }
        step->value = entries[index].number();
        if (!by_date.emplace(std::tuple(step->month, step->day, step->clock), *step).second) {
            key_error(yearly, index, "this day is written twice", "remove one");
        }
        load.count_step(load.calendar.ticks(microseconds_per_day));
        load.count_step(load.calendar.ticks(step->clock - (load.calendar.start->microseconds % microseconds_per_day)));
    }
    if (entries.empty()) {
        yearly.error("a yearly profile needs at least one day", "write it as {jan 1: 5, apr 15: 8}");
    }
    std::vector<YearlySchedule::Step> steps;
    steps.reserve(by_date.size());
    for (const auto& [date, step] : by_date) {
        steps.push_back(step);
    }
    return std::make_unique<YearlySchedule>(std::move(steps), load.calendar);
}

}  // namespace

std::unique_ptr<Schedule> read_schedule(Load& load, const Setup& profile) {
    const Setup steps = profile["steps"];
    const Setup weekly = profile["weekly"];
    const Setup yearly = profile["yearly"];
    if (static_cast<int>(steps.given()) + static_cast<int>(weekly.given()) + static_cast<int>(yearly.given()) != 1) {
        profile.error("a profile has one of 'steps', 'weekly' and 'yearly'", "write it as {steps: [[0, 2], [4 h, 3]]}");
        return nullptr;
    }
    const size_t errors = load.diagnostics.error_count();
    for (const auto& [key, owner] : {std::pair("repeat", &steps), std::pair("otherwise", &weekly)}) {
        if (profile[key].given() && !owner->given()) {
            profile[key].error(fmt::format("'{}' only goes with '{}'", key, owner->key()), "remove it");
        }
    }
    std::unique_ptr<Schedule> schedule;
    if (steps.given()) {
        schedule = read_steps(load, steps, profile["repeat"]);
    } else {
        schedule =
            weekly.given() ? read_weekly(load, weekly, profile["otherwise"].number()) : read_yearly(load, yearly);
    }
    return load.diagnostics.error_count() == errors ? std::move(schedule) : nullptr;
}

}  // namespace sluice
