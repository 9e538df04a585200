// Reading the files that users name.
#pragma once

#include <string>
#include <string_view>

namespace sluice {

/// The whole file. Throws ModelError if it cannot be read or holds more than `most_bytes`.
std::string read_file(const std::string& path, size_t most_bytes);

/// Throws the ModelError that `read_file` would for a file that is missing or closed to this user.
void check_readable(const std::string& path);

/// The folder part of `path` with its final slash, or "" for a bare name.
std::string folder_of(std::string_view path);

/// Drops the byte-order mark that Windows programs put before UTF-8 text.
void drop_byte_order_mark(std::string& text);

}  // namespace sluice
