// The laws of motion of one system, as the steppers see them.
#pragma once

#include "elements/aggregate/tape.h"

namespace sluice {

class Equations {
public:
    /// `moving` are the coordinates that have a law.
    Equations(const Piece& piece, std::span<Coordinate* const> moving);

    /// Whether each rate is constant from one event or switch to the next.
    [[nodiscard]] bool straight() const { return straight_; }
    [[nodiscard]] bool is_rough() const { return tape_.is_rough() || !sliding_.empty(); }
    [[nodiscard]] bool reads_time() const { return tape_.reads_time() || !closed_.empty(); }
    [[nodiscard]] std::span<Coordinate* const> rated() const { return rated_; }
    [[nodiscard]] std::span<Coordinate* const> closed() const { return closed_; }
    [[nodiscard]] std::span<const Tape::Held> stairs() const { return tape_.stairs; }

    /// Takes up the state at the start of a piece, and gives each rated coordinate the line on which it sets out.
    void begin();
    /// The same, if no rate moves.
    void begin_lines();
    void prefetch() const;
    /// Gives the coordinates their values back, after trials.
    void finish();

    /// The rates at a trial state. `state` and `slopes` follow `rated`.
    void rates(double offset, const double* state, double* slopes);
    /// Puts each closed form's value at a trial state into its coordinate.
    void closed_forms(double offset, const double* state);
    /// Whether a function of time does something up to `end` that a few samples do not show.
    [[nodiscard]] bool hides_bump(Tick end) const;
    /// Whether the path of this coordinate is known to be a line.
    [[nodiscard]] bool is_line(const Coordinate& coordinate) const {
        return !coordinate.formula.smooth && sliding_.empty();
    }

    [[nodiscard]] bool has_switches() const { return !tape_.switches.empty(); }
    /// The first offset at which a switch changes along the paths, or `unbounded`.
    double find_switch(double length);
    /// Puts the end values on the edge of the switches that change at `offset`.
    void land(double offset);

private:
    /// A switch that stands on its edge, and goes as `leader` does, or the other way.
    struct Edge {
        Tape::Switch* at;
        const Tape::Switch* leader;
        bool reversed;
    };

    void run(double offset, bool lenient);
    void run_sliding(double offset, bool lenient);
    void set_weight(const Tape::Switch& leader, double weight);
    Range drifts(const Tape::Switch& leader, double offset);
    void choose_sides();

    const Piece& piece_;
    std::vector<Coordinate*> rated_;
    std::vector<Coordinate*> closed_;
    Tape tape_;
    std::vector<Tape::Cell> results_;
    std::vector<const Tape::Switch*> sliding_;
    std::vector<Edge> edges_;
    std::vector<double> starts_;  // Of `closed_`.
    double start_time_ = 0;
    bool straight_ = true;
    Coordinate clock_;
};

}  // namespace sluice
