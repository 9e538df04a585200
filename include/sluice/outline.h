// The structure of a compiled expression, for solvers that need more than its value.
#pragma once

#include <sluice/expr.h>

#include <span>
#include <string_view>

namespace sluice {

/// An expression and, if it moves between events, its parts. `Use::outline` asks for one. It lasts as long as the Run.
struct Outline {
    enum class Kind : uint8_t {
        whole,  ///< It has no parts: only `op` can tell its value.
        now,
        add,
        subtract,
        multiply,
        divide,
        power,
        negate,
        less,
        less_equal,
        greater,
        greater_equal,
        both,
        either,
        invert,
        choose,  ///< A condition, the value if it holds, and the value if not.
        call,
    };

    Kind kind = Kind::whole;
    bool moves = false;   ///< Its value can change with no event...
    bool smooth = false;  ///< ...and not only in steps.
    bool is_truth = false;
    const Op* op = nullptr;
    const double* slot = nullptr;  ///< If not null, `op` only reads this.
    std::string_view function;
    std::span<const Outline> parts;

    [[nodiscard]] bool compares() const { return kind >= Kind::less && kind <= Kind::greater_equal; }
};

}  // namespace sluice
