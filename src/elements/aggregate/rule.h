// A set of states, and what an aggregate does on reaching it.
#pragma once

#include "elements/aggregate/condition.h"

namespace sluice {

class Rule {
public:
    /// What changes during a run.
    struct Memory {
        bool held = false;  ///< An edge rule has fired, and its condition has not turned false since.
        bool due = false;   ///< Its instant has passed, and it waits for a fixed clock.
        int32_t shrinking = 0;
        int32_t close = 0;
        double fall = unbounded;  ///< Where in the piece `held` ends.
        Tick last_time = 0;       ///< Of its last firing at a crossing.
        double last_lag = 0;
        double last_gap = 0;

        void save(Archive& archive);
    };

    Rule(AggregateBody& body, const Expr& when, const Outline& outline, const Op& action, bool edge)
        : body_(&body), when_(when), action_(&action), edge_(edge), exact_(Condition::of(outline)), outline_(outline) {}

    [[nodiscard]] AggregateBody& body() const { return *body_; }
    [[nodiscard]] const Expr& when() const { return when_; }
    [[nodiscard]] const Outline& outline() const { return outline_; }
    /// Whether its crossings are worked out, and not searched for among the ticks.
    [[nodiscard]] bool is_exact() const { return exact_.has_value(); }

    /// Looks at the condition. Gives whether the rule is to fire.
    bool is_ready(Tick now) {
        Frame frame{now};
        const bool holds = when_.op()->eval(frame) != 0;
        memory.held = memory.held && holds;
        return memory.due || (holds && !memory.held);
    }
    void fire(Tick now) {
        memory.held = edge_;
        memory.due = false;
        Frame frame{now};
        action_->eval(frame);
    }
    /// Before a firing at a crossing: fails the run if such firings pile up.
    void check_crowding(const Piece& piece);

    /// For an exact one: the offset of its next firing, up to `length`, or `unbounded`.
    double find_rise(Tick origin, double length, double doubt) {
        memory.fall = unbounded;
        return rise_ = exact_->find_rise(origin, length, doubt, memory.held, memory.fall);
    }
    /// Makes the end values agree with the condition, if `find_rise` gave this offset.
    void land(double offset, Tick end) const {
        if (rise_ == offset) {
            exact_->land(offset, end);
        }
    }
    /// For any other: the next tick at which to look at it, or `never`.
    [[nodiscard]] Tick search(Tick origin, Tick until) const {
        return next_change(when_, {origin}, Change::truth, until);
    }

    Memory memory;

private:
    AggregateBody* body_;
    Expr when_;
    const Op* action_;
    bool edge_;
    double rise_ = unbounded;
    std::optional<Condition> exact_;
    Outline outline_;
};

}  // namespace sluice
