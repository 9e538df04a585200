// `range(first, end, step)`, as a list and as what a loop counts through.
#pragma once

#include "script/builder.h"

#include <array>
#include <cmath>

namespace sluice {

struct Sequence {
    Sequence(double its_first, double end, double its_step, const Where& where)
        : first(its_first), step(its_step), count(std::ceil((end - first) / step - 1e-9)) {  // 0.3 / 0.1 is 3 steps
        if (step == 0 || std::isnan(count)) {
            where.fail("a range needs numbers, and a step that is not 0");
        }
    }

    double operator[](double i) const { return first + i * step; }

    double first;
    double step;
    double count;  ///< May be negative or infinite.
};

/// The first value, the end and the step of a call to `range`.
std::array<Operand, 3> sequence_bounds(Builder& builder, const Syntax& node);

}  // namespace sluice
