// The messages between the front end and the engine are JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace sluice::server {

using Json = nlohmann::json;

/// Users' files need not be valid UTF-8.
inline std::string to_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace sluice::server
