// Finds the first instant at which a condition made of guards holds.
#pragma once

#include "elements/aggregate/guard.h"

namespace sluice {

class Condition {
public:
    /// None unless all that moves in it is guards, joined by `and`, `or` and `not`.
    static std::optional<Condition> of(const Outline& outline);

    /// The offset at which it turns true, or `unbounded`; the guards are left as they stand there. If it `held` at the
    /// start, it must first turn false, and `fall` gets the offset of that.
    double find_rise(Tick origin, double length, double doubt, bool held, double& fall);
    /// Makes the end values agree with a rise at `offset`, which is handled at `end`.
    void land(double offset, Tick end) const;
    void prefetch() const {
        prefetch_lines<1>(gates_.data());
        prefetch_lines<3>(guards_.data());
    }

private:
    struct Node {
        Outline::Kind kind;  // `whole` for one of `stills_`, and `less` for one of `guards_`.
        uint32_t first;
        uint32_t second;
    };

    bool add_conjuncts(const Outline& outline, std::vector<uint32_t>& moving);
    std::optional<uint32_t> add_part(const Outline& outline);
    uint32_t add_node(Outline::Kind kind, size_t first, size_t second = 0);
    [[nodiscard]] bool truth(const Node& node, Tick origin) const;

    std::vector<Hoisted> gates_;  // They do not move, and each must hold.
    std::vector<Guard> guards_;
    std::vector<Node> nodes_;  // The root is last.
    std::vector<Hoisted> stills_;
};

}  // namespace sluice
