// A set of states, and what an aggregate does on reaching it.
#pragma once

#include "elements/aggregate/condition.h"
#include "elements/aggregate/threshold.h"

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
        : body_(&body),
          when_(when),
          action_(&action),
          edge_(edge),
          threshold_(Threshold::of(outline)),
          exact_(Condition::of(outline)),
          outline_(outline) {}

    [[nodiscard]] AggregateBody& body() const { return *body_; }
    [[nodiscard]] const Expr& when() const { return when_; }
    [[nodiscard]] const Outline& outline() const { return outline_; }
    /// Whether its crossings are worked out, and not searched for among the ticks.
    [[nodiscard]] bool is_exact() const { return exact_.has_value(); }
    [[nodiscard]] bool is_threshold() const { return threshold_.has_value(); }
    /// Whether to look for its next firing.
    [[nodiscard]] bool is_armed() const { return !frozen && !memory.due; }

    /// Looks at the condition. Gives whether the rule is to fire.
    bool is_ready(Tick now) {
        Frame frame{now};
        const bool holds = (!threshold_ || threshold_->may_hold(now)) && when_.op()->eval(frame) != 0;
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
        return rise_ = exact_->find_rise(origin, length, doubt, memory.held, memory.fall);
    }
    /// Makes the end values agree with the condition, if `find_rise` gave this offset.
    void land(double offset, Tick end) const {
        if (rise_ == offset) {
            exact_->land(offset, end);
        }
    }
    /// The same two for a threshold on a line, where `is_ready` has seen the present state.
    double find_rise_on_line() { return rise_ = threshold_->find_rise(memory.held, memory.fall); }
    void land_on_line(double offset) const {
        if (rise_ == offset) {
            threshold_->land();
        }
    }
    /// For one that is not exact: the next tick at which to look at it, or `never`.
    [[nodiscard]] Tick search(Tick origin, Tick until) const {
        return next_change(when_, {origin}, Change::truth, until);
    }

    void prefetch() const;

    Memory memory;
    bool frozen = false;  ///< Its element is stopped.

private:
    AggregateBody* body_;
    Expr when_;
    const Op* action_;
    bool edge_;
    double rise_ = unbounded;
    std::optional<Threshold> threshold_;
    std::optional<Condition> exact_;
    Outline outline_;
};

}  // namespace sluice
