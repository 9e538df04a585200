// Finding work that waits for units which can never come back.
#pragma once

#include <span>

#include "elements/factory/claim.h"

namespace sluice {

/// Fails the run if one of `claims`, which are all that exist, can never be granted because of what others hold.
/// It takes time in proportion to the model and the claims, so it is not for every event.
void check_starvation(Run& run, std::span<const Claim* const> claims);

}  // namespace sluice
