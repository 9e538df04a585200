#include "elements/aggregate/locator.h"

namespace sluice {

Ending Locator::locate(double doubt, Tick horizon) {
    const Ending ending = cut_at_crossing(doubt);
    return piece_.end > piece_.origin ? cut_at_tick(horizon, ending) : ending;
}

Ending Locator::locate_on_lines() {
    double first = unbounded;
    for (Rule* rule : rules_) {
        rule->memory.fall = unbounded;
        if (rule->is_armed()) {
            first = std::min(first, rule->find_rise_on_line());
        }
    }
    piece_.pinned = false;
    piece_.end = first == unbounded ? never : piece_.tick_at(first);
    if (piece_.end == never) {
        piece_.length = unbounded;
        return Ending::step;
    }
    piece_.length = first;
    if (moving_.size() > 1) {  // Else the rule gives the only end value.
        cut(first, piece_.end);
    }
    for (const Rule* rule : rules_) {
        if (rule->is_armed()) {
            rule->land_on_line(first);
        }
    }
    return Ending::rule;
}

void Locator::cut(double length, Tick end) {
    piece_.end = end;
    piece_.length = end != never ? length : unbounded;
    piece_.pinned = false;
    if (end != never) {
        for (Coordinate* coordinate : moving_) {
            coordinate->end_value = coordinate->at(length);
        }
    }
}

Ending Locator::cut_at_crossing(double doubt) {
    const double bend = equations_.has_switches() ? equations_.find_switch(piece_.length) : unbounded;
    double rise = unbounded;
    for (Rule* rule : rules_) {
        rule->memory.fall = unbounded;
        if (rule->is_exact() && rule->is_armed()) {
            rise = std::min(rise, rule->find_rise(piece_.origin, piece_.length, doubt));
        }
    }
    const double first = std::min(bend, rise);
    if (first == unbounded) {
        cut(piece_.length, piece_.end);
        return Ending::step;
    }
    cut(first, std::min(piece_.tick_at(first), piece_.end));
    if (piece_.end == never) {
        return Ending::step;
    }
    if (first == bend) {
        equations_.land(first);
    }
    if (first != rise) {
        return Ending::bend;
    }
    for (const Rule* rule : rules_) {
        if (rule->is_exact() && rule->is_armed()) {
            rule->land(first, piece_.end);
        }
    }
    return Ending::rule;
}

Ending Locator::cut_at_tick(Tick horizon, Ending ending) {
    static constexpr Reads moves_with_time{.continuous = true};
    const auto consider = [&](Tick time, Ending cause) {
        if (time < piece_.end) {
            cut(piece_.offset(time), time);
            ending = cause;
        } else if (time != never) {
            ending = std::max(ending, cause);
        }
    };
    for (const Tape::Held& stair : equations_.stairs()) {
        if (!std::isnan(stair.value(piece_.origin))) {
            const Expr expr(&stair.value.op(), &moves_with_time);
            consider(next_change(expr, {piece_.origin}, Change::value, std::min(horizon, piece_.end)), Ending::bend);
        }
    }
    for (const Rule* rule : rules_) {
        if (!rule->is_exact() && rule->is_armed()) {
            consider(rule->search(piece_.origin, std::min(horizon, piece_.end)), Ending::rule);
        }
    }
    return ending;
}

}  // namespace sluice
