// Step functions of time.
#pragma once

#include <vector>

#include "model/calendar.h"

namespace sluice {

/// A stretch of time with one value: from `from`, up to but not including `until`.
struct Stretch {
    Tick from;
    Tick until;
    double value;
};

class Schedule {
public:
    virtual ~Schedule() = default;
    /// `time` is not negative.
    [[nodiscard]] virtual Stretch at(Tick time) const = 0;
    [[nodiscard]] virtual bool repeats() const = 0;
};

class StepSchedule final : public Schedule {
public:
    struct Step {
        Tick time;
        double value;
    };

    /// The times rise. With a `period` they lie within it, and the last value wraps around; with none (0), the first
    /// is not after 0.
    StepSchedule(std::vector<Step> steps, Tick period) : steps_(std::move(steps)), period_(period) {}

    [[nodiscard]] Stretch at(Tick time) const override;
    [[nodiscard]] bool repeats() const override { return period_ != 0; }

private:
    std::vector<Step> steps_;
    Tick period_;
};

/// Its steps keep their dates in every year. One on 29 February comes on 1 March in a year without that day.
class YearlySchedule final : public Schedule {
public:
    struct Step {
        int month;
        int day;
        int64_t clock;  ///< Microseconds from midnight.
        double value;
    };

    /// The steps are in the order of the year, and the calendar has a start.
    YearlySchedule(std::vector<Step> steps, const Calendar& calendar) : steps_(std::move(steps)), calendar_(calendar) {}

    [[nodiscard]] Stretch at(Tick time) const override;
    [[nodiscard]] bool repeats() const override { return true; }

private:
    std::vector<Step> steps_;
    Calendar calendar_;
};

}  // namespace sluice
