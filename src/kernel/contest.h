// Senders at different levels that want the same place.
#pragma once

#include <sluice/holder.h>

namespace sluice {

/// Senders at one level are polled in the order of their claims, but a rival further upstream has not had its turn yet.
/// Any rival is marked: one that is not was found unable to move, and nothing has changed for it.
class Contest {
public:
    explicit Contest(Flow& flow) : flow_(flow) {}

    /// The move to make now: `move`, a rival's with a better claim, or one that must settle before that rival chooses.
    Flow::Move settle(const Flow::Move& move, int depth = 0);

private:
    Flow::Move best_claim(const Flow::Move& move);
    Flow::Move lowest_move_below(Holder& rival, const Outlet& other, bool& other_is_below);

    Flow& flow_;
};

}  // namespace sluice
