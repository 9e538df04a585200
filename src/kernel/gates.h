// Valves that many senders share, such as `release: wip < 100` on ten thousand queues.
#pragma once

#include <sluice/holder.h>

#include <unordered_map>
#include <vector>

#include "kernel/waiters.h"

namespace sluice {

class Valves;

/// Follows one such condition for all who wait on it, so a change costs one evaluation. When it opens, they are marked
/// one at a time in the order of their turns, until it shuts again.
class Gate final : public Watch {
public:
    Gate(Run& run, const Expr& condition, const Element& whose);

    void wait(Outlet& outlet) {
        waiting_.add(outlet);
        arm();
    }
    void clear() { waiting_.clear(); }

private:
    void refresh() override;

    Expr condition_;
    const Element& whose_;
    Waiters waiting_;
};

class Gates final : public Service {
public:
    explicit Gates(Run& run) : run_(run) {}

    /// While loading: `valves` has `condition`, which belongs to `whose`.
    void add(Valves& valves, const Expr& condition, const Element& whose);

    [[nodiscard]] std::string_view name() const override { return "gates"; }
    void check(Diagnostics& diagnostics) override;
    void reset() override;

private:
    struct Sharers {
        Expr condition;
        const Element* whose;
        std::vector<Valves*> valves;
    };

    Run& run_;
    std::unordered_map<const Reads*, size_t> index_;
    std::vector<Sharers> sharers_;
    std::vector<Gate*> gates_;
};

}  // namespace sluice
