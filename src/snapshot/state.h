// A Run's state as bytes: tables of words, elements, attributes, lists and items, and then a tree of named fields.
// Whatever a Run knows by number is saved as a place in one of those tables. docs/snapshots.md has the layout.
#pragma once

#include <sluice/snapshot.h>

namespace sluice {

/// Files hold these numbers, so a new one goes last.
enum class FieldTag : uint8_t { group, whole, value, text, wholes, values, timer, item, items, element };
constexpr uint64_t field_tags = 10;

struct Snapshot::Data {
    Tick time = 0;
    uint64_t seed = 0;
    uint64_t replication = 0;
    bool over = false;
    bool has_records = false;
    std::string state;
    std::string records;  ///< See history.h.
};

std::string write_state(Run& run);
void read_state(std::string_view bytes, Run& run);

/// What `Snapshot::take` gives, while it can still be added to.
std::shared_ptr<Snapshot::Data> capture(Run& run);
[[noreturn]] void refuse_fork_of_ended_run();

}  // namespace sluice
