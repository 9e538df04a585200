// One state variable of an aggregate, and the stretch of time over which its path is known.
#pragma once

#include <sluice/aggregate.h>
#include <sluice/outline.h>

#include "elements/aggregate/polynomial.h"

#include <algorithm>
#include <cmath>

namespace sluice {

class System;

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double one_tick = to_units(1);
/// The least step away from 0 that is not slow to compute with.
constexpr double least_push = 1e-300;

/// The stretch that the paths of one system cover. Paths count in time units from its start.
///
/// A crossing seldom falls on a tick. It is handled at the nearest one, with the state of its own instant, and the next
/// piece starts from that instant. So rounding to ticks neither overshoots a level nor adds up.
struct Piece {
    Tick origin = 0;
    Tick end = 0;
    double lag = 0;      ///< How long before `origin` it really starts: half a tick at most, either way.
    double length = 0;   ///< Where `end` really is.
    bool pinned = true;  ///< There are no paths: each coordinate stands at its `value`.

    System* ahead = nullptr;  ///< Its system, while that has run ahead of the clock.

    /// Comes before anyone looks at it.
    void make_present() const {
        if (ahead != nullptr) [[unlikely]] {
            call_back();
        }
    }
    void call_back() const;

    [[nodiscard]] double offset(Tick time) const { return to_units(time - origin) + lag; }
    /// The tick nearest to `offset`, or `never` past the end of the clock.
    [[nodiscard]] Tick tick_at(double offset) const {
        const Tick time = after(origin, to_ticks(std::max(offset - lag, 0.0)));
        return time <= last_tick ? time : never;
    }
};

struct Coordinate {
    double value = 0;  ///< At the start of the piece. The solver puts its trials here too.
    double end_value = 0;
    double rate = 0;  ///< At the latest trial.
    Aggregate::Law law = Aggregate::Law::fixed;
    bool frozen = false;  ///< Its element is stopped.
    uint32_t index = 0;   ///< Among those of its system that have rates.

    // Statistics, up to the start of the piece; or for a fixed one, up to `since`.
    double area = 0;
    double low = unbounded;
    double high = -unbounded;
    Tick since = 0;

    Polynomial path;
    Polynomial::Turns turns;
    double peak = 0;     ///< Its greatest size so far, by which errors near 0 are judged.
    double at_jump = 0;  ///< What a closed form starts from.

    const Piece* piece = nullptr;
    AggregateBody* body = nullptr;
    const Op* read_op = nullptr;
    Outline formula;  ///< Its rate, or its closed form.
    double initial = 0;
    std::string_view name;

    [[nodiscard]] bool moves() const { return law != Aggregate::Law::fixed; }

    [[nodiscard]] double at(double offset) const {
        if (path.degree != 1) {
            return path(offset);
        }
        // A line lands on a round number if only rounding keeps it from one, so that 3 at a rate of 0.1 takes 30.
        constexpr double grid = 9e6;
        constexpr double rounder = 0x1.8p52;
        const double change = path.terms[1] * offset;
        const double sum = path.terms[0] + change;
        const double whole = (sum * grid + rounder) - rounder;
        const double doubt = (0x1p-49 * grid) * (std::abs(path.terms[0]) + std::abs(change));
        if (std::abs(sum * grid - whole) < doubt && change != 0 && doubt < 0.1) [[unlikely]] {
            return whole / grid;
        }
        return sum;
    }

    /// For one that moves.
    [[nodiscard]] double read(Tick time) const {
        if (piece->pinned) {
            return value;
        }
        piece->make_present();
        return time >= piece->end ? end_value : time <= piece->origin ? value : at(piece->offset(time));
    }

    /// Widens `range` to the turns of its path between two offsets.
    void add_turns(Range& range, double from, double to) const {
        for (const double turn : turns) {
            if (turn > from && turn < to) {
                range = {std::min(range.low, path(turn)), std::max(range.high, path(turn))};
            }
        }
    }

    void note_extreme(double reached) {
        low = std::min(low, reached);
        high = std::max(high, reached);
    }
};

/// Reads a coordinate that moves.
class CoordinateOp final : public Op {
public:
    explicit CoordinateOp(Coordinate& its_coordinate) : coordinate(its_coordinate) {}

    double eval(Frame& frame) const override { return coordinate.read(frame.now); }
    Range range(Frame& frame, Tick until) const override {
        const double first = coordinate.read(frame.now);
        const double last = coordinate.read(until);
        Range all{std::min(first, last), std::max(first, last)};
        if (const Piece& piece = *coordinate.piece; !piece.pinned && until > frame.now) {
            coordinate.add_turns(all, piece.offset(frame.now), std::min(piece.offset(until), piece.length));
        }
        return all;
    }

    Coordinate& coordinate;
};

/// The coordinate that `outline` reads, if that is all it does.
inline Coordinate* coordinate_of(const Outline& outline) {
    const auto* op = dynamic_cast<const CoordinateOp*>(outline.op);
    return op != nullptr ? &op->coordinate : nullptr;
}

/// A part of an expression that is evaluated ahead of the rest.
class Hoisted {
public:
    explicit Hoisted(const Outline& outline) : op_(outline.op), slot_(outline.slot) {}

    /// Not a number where it would fail, since the whole expression may never come to this part.
    double operator()(Tick now) const { return slot_ != nullptr ? *slot_ : evaluate(now); }
    [[nodiscard]] const Op& op() const { return *op_; }

private:
    [[nodiscard]] double evaluate(Tick now) const {
        try {
            Frame frame{now};
            return op_->eval(frame);
        } catch (const RunError&) {
            return undefined;
        }
    }

    const Op* op_;
    const double* slot_;
};

}  // namespace sluice
