// Finished scenarios on disk, so that a sweep that was killed can go on.
#pragma once

#include <sluice/model.h>
#include <sluice/replicate.h>

#include <mutex>
#include <unordered_map>

namespace sluice {

/// An outcome is filed under a hash of all that it depends on, the program included, so a stale one is never found.
/// Any thread may call.
class Journal {
public:
    /// With an empty path, or one that another sweep is using, it keeps nothing. Throws ModelError if the file cannot
    /// be opened or is not a journal.
    Journal(std::string path, const Model& model, const ReplicateOptions& options);
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal();

    [[nodiscard]] uint64_t key_of(const Model& variant);
    std::optional<Outcome> find(uint64_t key) const;
    void add(uint64_t key, Outcome& outcome);
    /// The sweep is complete.
    void remove();

private:
    void read_entries();

    std::string path_;
    int descriptor_ = -1;
    uint64_t common_key_ = 0;
    std::string bytes_;
    std::unordered_map<uint64_t, std::string_view> entries_;
    std::mutex mutex_;  // Guards writing, and the hashes.
    std::unordered_map<std::shared_ptr<const Table>, uint64_t> table_hashes_;
};

}  // namespace sluice
