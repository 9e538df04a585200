// Arithmetic on `now` and `item.age`. It is done in whole ticks, so that `now % 0.1` is 0 when the clock says it should
// be, and so that the tick at which a comparison changes can be found by division.
#pragma once

#include "script/builder.h"

namespace sluice {

Operand load_now(Builder& builder, uint32_t offset);
Operand load_age(Builder& builder, uint32_t offset);

/// Completes `result` as `left op right`, if that is arithmetic on times.
bool compile_on_clock(Builder& builder, Operator op, const Operand& left, const Operand& right, Operand& result);

}  // namespace sluice
