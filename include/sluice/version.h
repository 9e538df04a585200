#pragma once

#include <string_view>

namespace sluice {

/// The release of this library, such as "0.1.0".
std::string_view version();

}  // namespace sluice
