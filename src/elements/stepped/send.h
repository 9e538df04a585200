// The script function `send`.
#pragma once

#include "script/syntax.h"

namespace sluice {

/// Whether every way through `script` sends from `port`.
bool always_sends(const Syntax& script, std::string_view port);

}  // namespace sluice
