// Units of measure. The database of UDUNITS-2 is loaded only when two units really differ.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sluice {

struct UnitConversion {
    double scale = 1;
    double offset = 0;
};

// These two throw ModelError for a unit that is unknown, and for units that measure different things.

UnitConversion convert_units(std::string_view from, std::string_view to);
/// One `amount` a second, in the unit `rate`: 3600 for mm and mm/h.
double rate_of_one_per_second(std::string_view amount, std::string_view rate);

// These go by spelling alone. A rate that names no time counts per model time unit, which lasts `seconds_per_unit`.

bool same_unit(std::string_view a, std::string_view b);
bool is_rate(std::string_view unit);
/// 3600 for mm/h.
double seconds_in_rate(std::string_view rate, int64_t seconds_per_unit);
/// mm for mm/h.
std::string amount_of(std::string_view rate, int64_t seconds_per_unit);
/// mm/h for mm, if the time unit is the hour.
std::string per_time(std::string_view amount, int64_t seconds_per_unit);
/// The unit of totals that each cover `seconds`: people write mm/d for daily totals in mm.
std::string unit_of_totals(std::string_view unit, double seconds);

}  // namespace sluice
