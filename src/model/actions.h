// Scripts that run at set times.
#pragma once

#include <sluice/setup.h>

namespace sluice {

/// Reads one entry of `actions` into the Run. Gives true if it repeats for ever.
bool add_action(const Setup& setup);

}  // namespace sluice
