// Loops that items can enter but never leave.
#pragma once

#include <sluice/holder.h>

namespace sluice {

/// Whether items that reach `start` go round for ever: no way leads out of its loop, and nothing in it can hold them up
/// for good.
bool is_in_closed_loop(const Holder& start);

}  // namespace sluice
