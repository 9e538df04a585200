// The outside of a snapshot file: its mark, version, length and checksum around compressed contents.
#pragma once

#include <string>
#include <string_view>

namespace sluice {

/// Raise it when a file of the last version would be misread, keep reading that one, and add a sample to the tests.
constexpr unsigned snapshot_version = 1;

std::string seal_envelope(std::string_view contents);
/// Throws ModelError, with the cause, unless the file is whole and unaltered.
std::string open_envelope(std::string_view file);

}  // namespace sluice
