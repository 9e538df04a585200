// Finding full elements that wait only for one another.
#pragma once

#include <sluice/holder.h>

#include <vector>

namespace sluice {

class Deadlock {
public:
    /// `final` says that no event is left, so that no valve or capacity can change any more.
    Deadlock(Flow& flow, bool final) : flow_(flow), final_(final) {}

    /// Fails the run if `start` is part of a deadlock, or waits only for one.
    void check(Holder& start);

private:
    [[nodiscard]] bool is_stuck(Holder& holder) const;
    [[nodiscard]] bool may_take(const Link& link, Item& item) const;
    bool add_targets(Holder& holder);
    [[noreturn]] void fail() const;

    Flow& flow_;
    bool final_;
    std::vector<Holder*> members_;
    std::vector<Holder*> waits_for_;  // One target of each member.
};

}  // namespace sluice
