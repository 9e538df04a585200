// Many senders that wait for room in one element.
#pragma once

#include "kernel/waiters.h"

namespace sluice {

/// A free place has one or two of them polled, and not all. While there is room, the first in line is marked; the poll
/// of each one that was called calls the next.
class Turnstile {
public:
    explicit Turnstile(Holder& receiver) : receiver_(receiver) {}

    /// The receiver is full, and an item at `outlet` wants to enter it.
    void join(Outlet& outlet) {
        line_.add(outlet);
        receiver_.await(stand_in_);
    }
    void call_next(const Outlet* polled = nullptr) {
        if (receiver_.has_room()) {
            line_.call_first(polled);
        }
        if (!line_.empty()) {
            receiver_.await(stand_in_);
        }
    }
    void clear() { line_.clear(); }

private:
    Holder& receiver_;
    Waiters line_;
    Link stand_in_;  // Waits at the receiver for them all. It has no sender.
};

}  // namespace sluice
