// Assignments, once the name on the left has been found.
#pragma once

#include "script/builder.h"

namespace sluice {

/// The right-hand side of `x = value` or `x op= value`.
struct Destination {
    Operator op;
    Operand value;
    uint32_t offset;
};

// `current` reads the target, and `indices` are those that follow its name.

Operand assign_variable(Builder& builder, Variable& variable, const Operand& current,
                        const std::vector<Operand>& indices, const Destination& assignment);
Operand assign_local(Builder& builder, Local& local, const Operand& current, const std::vector<Operand>& indices,
                     const Destination& assignment);
Operand assign_attribute(Builder& builder, const Operand& current, const std::vector<Operand>& indices,
                         const Destination& assignment);
Operand assign_figure(Builder& builder, const Figure& figure, const Operand& current, const Destination& assignment);

/// What a target that holds `current` is to hold. For targets that are only found during the run.
double assigned_value(Operator op, double current, double value, const Where& where);

}  // namespace sluice
