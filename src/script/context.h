// What a script reads from its Frame or its own cells: `item`, `msg` and the names that `let` makes.
#pragma once

#include "script/builder.h"

namespace sluice {

Operand load_local(Builder& builder, const Local& local, uint32_t offset);
/// `item.NAME`. Unless it is `only_assigned`, something in the model must set it.
Operand load_attribute(Builder& builder, const Syntax& member, bool only_assigned = false);
/// 1 if the attribute that `attribute` reads is set.
Operand attribute_is_set(Builder& builder, const Operand& attribute);
/// `msg.sender`, `msg[i]`, or with no `step` the list of all its values.
Operand load_message(Builder& builder, const Syntax& name, const Syntax* step);

}  // namespace sluice
