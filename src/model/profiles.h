// Profiles during a run.
#pragma once

#include "model/load.h"

namespace sluice {

/// Reads one entry of `profiles` into the Run, and gives what its name stands for. `name` must outlive the Run.
Symbol add_profile(Load& load, std::string_view name, const Setup& setup);

}  // namespace sluice
