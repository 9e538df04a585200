// An op with what the compiler knows about it.
#pragma once

#include <sluice/expr.h>
#include <sluice/item.h>

#include <span>

namespace sluice {

class ClockOp;

enum class Type : uint8_t {
    truth,  ///< 0 or 1.
    number,
    text,
    element,
    list,
    any,      ///< Only known during the run.
    nothing,  ///< A statement.
};

/// How a value moves between events.
enum class Pace : uint8_t { still, stepwise, smooth };

struct Operand {
    const Op* op = nullptr;
    Type type = Type::any;
    Pace pace = Pace::still;
    bool known = false;   ///< It is a constant, which `value` gives.
    uint32_t offset = 0;  ///< Where mistakes about it point.

    // Shortcuts that let the op which uses it do without a call.
    const double* slot = nullptr;  ///< It reads this.
    int32_t attribute = -1;        ///< It reads this attribute of the item.

    const ClockOp* clock = nullptr;    ///< It is a time that can be had in whole ticks.
    int32_t clock_reads = 0;           ///< If it only adds to `now` or `item.age`: how often it reads them.
    std::span<const Operand> entries;  ///< It is a list with these entries, which are not all constants.

    std::span<const double> among;  ///< If not empty, its value is one of these.

    [[nodiscard]] double value() const { return *slot; }
    [[nodiscard]] bool is_number() const { return type <= Type::number; }
    [[nodiscard]] bool moves() const { return pace != Pace::still; }
};

/// The ways that an op can fetch an operand.
struct FromSlot {
    const double* slot;
    double operator()(Frame& /*frame*/) const { return *slot; }
};

/// Gives `unset` unchecked. The operand's own op can then be called, to fail.
struct FromAttribute {
    uint32_t slot;
    double operator()(Frame& frame) const { return frame.item->attribute(slot); }
};

struct FromOp {
    const Op* op;
    double operator()(Frame& frame) const { return op->eval(frame); }
};

/// Calls `use` with the quickest way to fetch `operand`.
template <class Use>
const Op* with_fetch(const Operand& operand, Use use) {
    if (operand.slot != nullptr) {
        return use(FromSlot{operand.slot});
    }
    if (operand.attribute >= 0) {
        return use(FromAttribute{static_cast<uint32_t>(operand.attribute)});
    }
    return use(FromOp{operand.op});
}

}  // namespace sluice
