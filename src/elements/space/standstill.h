// Finding movers that wait for room which only they could make.
#pragma once

#include <deque>

#include "elements/space/fleet.h"

namespace sluice {

/// Fails the run if `mover`, which waits to unload, can never do so. `fleets` are all that exist.
void check_standstill(Mover& mover, const std::deque<Fleet>& fleets);

}  // namespace sluice
