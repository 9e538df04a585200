#include "model/calendar.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace sluice {

Tick Calendar::ticks(int64_t microseconds) const {
    const Tick per_second = ticks_per_unit / seconds_per_unit;
    const int64_t seconds = microseconds / microseconds_per_second;
    if (std::abs(seconds) > last_tick / per_second) {
        return seconds < 0 ? -too_late : too_late;
    }
    const auto fraction = static_cast<double>((microseconds % microseconds_per_second) * per_second);
    return std::clamp<Tick>((seconds * per_second) + std::llround(fraction / microseconds_per_second), -too_late,
                            too_late);
}

int64_t Calendar::microseconds(Tick ticks) const {
    const Tick per_second = ticks_per_unit / seconds_per_unit;
    return (ticks / per_second * microseconds_per_second) + (ticks % per_second * microseconds_per_second / per_second);
}

bool looks_like_date(std::string_view text) {
    constexpr size_t shortest = 8;
    if (text.size() < shortest) {
        return false;
    }
    // The text with each digit as 0.
    std::string shape(text.substr(0, 32));
    std::ranges::replace_if(shape, is_digit, '0');
    for (const char* start : {"0000-0-0", "0000-00-0"}) {
        if (shape.starts_with(start)) {
            return true;
        }
    }
    const size_t year = shape.find("0000");
    if (year == std::string::npos || (text[year] != '1' && text[year] != '2')) {
        return false;
    }
    return parse_date(text, DateOrder::day_first) || parse_date(text, DateOrder::month_first);
}

}  // namespace sluice
