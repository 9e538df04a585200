// The editing commands that element types decide.
#pragma once

#include <sluice/model.h>

#include "server/json.h"

namespace sluice::server {

/// Answers `join`, `copy_settings` or `mirror` for elements of `request.text`. `model`, if any, knows the plug-ins.
Json plan_edit(const Json& request, const Model* model);

}  // namespace sluice::server
