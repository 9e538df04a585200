// Rates as a straight list of operations, quick to evaluate at any trial state and at times between ticks.
#pragma once

#include "elements/aggregate/guard.h"

namespace sluice {

/// What does not move is evaluated once for each step. So is what moves in jumps, such as `level > 0`: the rates then
/// stay smooth over the step, which the system cuts short where such a part changes.
class Tape {
public:
    using Cell = uint32_t;

    struct Held {
        Hoisted value;
        Cell cell;
    };
    /// A linear comparison. Its cell is 1 or 0; or in between, while the state slides along its edge.
    struct Switch {
        Guard guard;
        Cell cell;
    };
    /// A function of time, which may hide a bump between the times at which a stepper looks.
    struct Driver {
        const Op* op;
        double slack;  ///< How many times wider than its samples its range may be.
    };

    /// The first `inputs` cells hold the trial values of the coordinates with rates, by `Coordinate::index`.
    /// `clock` stands for `now` in switches.
    Tape(size_t inputs, Coordinate& clock) : cells(inputs + 1), inputs_(inputs), clock_(&clock) {}

    /// Gives the cell of its value.
    Cell add(const Outline& outline);
    /// `tick` is the nearest to `time`. A root of a number a little below 0 is 0; of any such number, if `lenient`.
    void run(double time, Tick tick, bool lenient);
    void prefetch() const {
        prefetch_lines<2>(cells.data());
        prefetch_lines<1>(stills.data());
        prefetch_lines<2>(steps_.data());
    }
    /// Whether an op reads coordinates itself, so that they must hold the trial values too.
    [[nodiscard]] bool reads_coordinates() const { return reads_coordinates_; }
    /// Whether it may have kinks or jumps that are not found ahead, so that only error control meets them.
    [[nodiscard]] bool is_rough() const { return is_rough_; }
    [[nodiscard]] bool reads_time() const { return reads_time_; }

    std::vector<double> cells;
    std::vector<Held> stills;
    std::vector<Held> stairs;  ///< They move in jumps, and are not switches.
    std::vector<Switch> switches;
    std::vector<Driver> drivers;

private:
    enum class Code : uint8_t { add, subtract, multiply, divide, power, root, curve, min, max, truth, select, op };
    struct Step {
        Code code;
        Cell result;
        Cell a;
        Cell b = 0;
        union {
            Cell c = 0;
            double (*curve)(double);
            const Op* op;
        };
    };

    Cell new_cell(double value = 0);
    Cell emit(Code code, Cell a, Cell b = 0, Cell c = 0);
    Cell emit(Code code, const Outline& outline);
    Cell hold(std::vector<Held>& list, const Outline& outline);
    Cell add_switch(Guard guard);
    Cell add_truth(const Outline& outline);
    Cell add_whole(const Outline& outline);
    Cell add_call(const Outline& outline);
    Cell add_extreme(const Outline& outline);

    std::vector<Step> steps_;
    size_t inputs_;
    Coordinate* clock_;
    bool reads_coordinates_ = false;
    bool reads_time_ = false;
    bool is_rough_ = false;
};

}  // namespace sluice
