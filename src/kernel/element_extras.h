// The part of an element that is made only if the model uses it.
#pragma once

#include <sluice/element.h>

#include <vector>

namespace sluice {

struct Element::Extras {
    Expr on_reset;
    Expr on_message;
    Expr on_stop;
    Expr on_resume;
    Expr on_timer;
    double subject = unset;  // What those three read as `reason` or `timer`.
    std::vector<UserTimer*> timers;
    StopListener* listener = nullptr;
    Topic changes;
    bool script_may_stop = false;
    bool may_stop = false;
    std::vector<State> expected_states;  // Reported even if never entered.

    struct Stop {
        State reason;
        StopCause cause;
    };
    std::vector<Stop> stops;  // Those in force, the latest last.
    Tick stopped_at = 0;
    Tick stood = 0;
    std::vector<Tick> time_in;  // By state, for those that the element has no room for.
};

}  // namespace sluice
