// What the front end needs to know of the language and of a loaded model. studio/src/engine/messages.ts mirrors it.
#pragma once

#include <sluice/geometry.h>

#include "server/source.h"

namespace sluice::server {

/// The built-in types, the keys of the file and the script functions.
Json describe_language();
/// Its elements and connections. `run` must have been reset.
Json describe_model(const Loaded& loaded, Run& run);
Json describe_problems(const std::vector<Diagnostic>& diagnostics);
Json describe_failure(const RunError& error);
Json describe_point(Vec point);
/// The angle of its front about the upright axis, in radians.
double heading_of(const Pose& pose);

}  // namespace sluice::server
