#include "model/schedule.h"

#include <algorithm>

namespace sluice {

Stretch StepSchedule::at(Tick time) const {
    const Tick cycle = period_ != 0 ? time - (time % period_) : 0;
    const auto next = std::ranges::upper_bound(steps_, time - cycle, {}, &Step::time);
    if (next == steps_.begin()) {
        return {cycle, after(cycle, next->time), steps_.back().value};
    }
    const Step& step = *(next - 1);
    if (next != steps_.end()) {
        return {cycle + step.time, after(cycle, next->time), step.value};
    }
    return {cycle + step.time, period_ != 0 ? after(after(cycle, period_), steps_.front().time) : never, step.value};
}

Stretch YearlySchedule::at(Tick time) const {
    // The calendar repeats every 400 years, so any time can be looked up within the first such cycle.
    constexpr int64_t seconds_per_cycle = int64_t{146'097} * 86'400;
    const Tick per_second = ticks_per_unit / calendar_.seconds_per_unit;
    const Tick cycle = time / per_second / seconds_per_cycle * seconds_per_cycle * per_second;
    const int year = year_of(calendar_.start->microseconds + calendar_.microseconds(time - cycle));

    Stretch stretch{time, never, steps_.back().value};
    for (const int each_year : {year, year + 1}) {
        for (const Step& step : steps_) {
            const std::optional<int64_t> day = make_date(each_year, step.month, step.day);
            const int64_t moment = day ? *day + step.clock : *make_date(each_year, 3, 1);
            const Tick begins = calendar_.since_start({moment, std::nullopt});
            if (begins > time - cycle) {
                stretch.until = after(cycle, begins);
                return stretch;
            }
            stretch = {cycle + std::max<Tick>(begins, 0), never, step.value};
        }
    }
    return stretch;
}

}  // namespace sluice
