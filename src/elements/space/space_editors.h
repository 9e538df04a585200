// The editing hooks of the built-in types that override them.
#pragma once

#include <sluice/editor.h>

namespace sluice {

const Editor& conveyor_editor();
const Editor& network_editor();
const Editor& dispatcher_editor();

}  // namespace sluice
