// What a model reports besides its elements' results: `outputs` and `watch`.
#pragma once

#include "model/load.h"

namespace sluice {

void add_outputs(Load& load, const ModelScope& scope, const Setup& outputs);
void add_probes(Load& load, const ModelScope& scope, const Setup& watch);

}  // namespace sluice
