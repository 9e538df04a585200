// A feedback loop that is solved within each step, by repeating the step.
#pragma once

#include "elements/stepped/runner.h"

namespace sluice {

class Iteration {
public:
    /// `members` are in the order in which they compute, and all step together from here on.
    explicit Iteration(std::vector<Runner*> members);

    void check(Diagnostics& diagnostics, Place place) const;
    Wait run_through(Tick through);

private:
    void solve();
    void guess();
    void make_round();
    /// Passes the new values along the links that close the loop, and gives the one that is furthest from settled.
    const RecordLink* pass_on(double& change);

    std::vector<Runner*> members_;
    std::vector<RecordLink*> closing_;
    std::vector<std::vector<double>> states_;  // Of each member before the step.
    std::vector<size_t> held_counts_;
    std::vector<double> before_;
};

}  // namespace sluice
