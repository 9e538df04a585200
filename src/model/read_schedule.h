// Reads the three ways to write a profile: steps, weekly and yearly.
#pragma once

#include <memory>

#include "model/load.h"
#include "model/schedule.h"

namespace sluice {

/// `profile` has the keys of `Model::profile_properties`. Null after a mistake.
std::unique_ptr<Schedule> read_schedule(Load& load, const Setup& profile);

}  // namespace sluice
