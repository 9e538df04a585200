// Limits on input. Each is far above real use; past one, a model is refused at once.
#pragma once

#include <cstddef>

namespace sluice::limits {

constexpr size_t model_bytes = size_t{256} << 20;
constexpr size_t table_bytes = size_t{1} << 30;
constexpr size_t table_columns = 16'384;
/// A snapshot file, and its contents once unpacked.
constexpr size_t snapshot_bytes = size_t{4} << 30;
/// The earlier records that a snapshot carries, at about 13 bytes each.
constexpr size_t snapshot_record_bytes = size_t{64} << 20;
/// Lists and maps inside one another.
constexpr size_t yaml_depth = 64;
/// Entries of one list or map, and bytes of one value.
constexpr size_t yaml_size = 4'000'000;
/// Values that aliases and merges add to those written out.
constexpr size_t alias_nodes = 20'000'000;
/// Components inside one another.
constexpr size_t component_depth = 16;
/// Parameters that each wait for one written later.
constexpr size_t parameter_depth = 100;
/// After arrays and components are expanded.
constexpr size_t elements = 2'000'000;
constexpr size_t connections = 4'000'000;
constexpr size_t script_bytes = 4'000'000;
/// Brackets and blocks inside one another.
constexpr int script_nesting = 64;
/// Operations in one chain, which bounds every recursion over a script.
constexpr int script_height = 1000;
/// Turns of all the loops in one run of a script.
constexpr size_t script_turns = 10'000'000;
/// Entries in a list that a script makes, those of the lists inside it included.
constexpr size_t list_entries = 10'000'000;
/// The lists that one replication holds at once, and those that it has handed on, as in messages.
constexpr size_t list_bytes = size_t{1} << 30;
constexpr size_t message_values = 16;
/// Elements that are one another's `parent`.
constexpr size_t nesting = 64;
/// On one element.
constexpr size_t spheres = 256;
/// What one `on_draw` adds.
constexpr size_t marks = 10'000;
/// Mistakes reported by one load.
constexpr size_t diagnostics = 50;

}  // namespace sluice::limits
