// Saving a replication, going on from it, and forking it.
#pragma once

#include <sluice/model.h>
#include <sluice/replicate.h>

#include <functional>
#include <memory>
#include <string>

namespace sluice {

/// The state of one replication at one time. Constant, cheap to copy, and safe to share between threads.
class Snapshot {
public:
    struct Data;
    explicit Snapshot(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    /// Call between instants. It changes nothing in `run`.
    static Snapshot take(Run& run);
    /// Puts any Run of the same model into this state. Its parameters and `until` may differ, but not its elements.
    /// After a ModelError the Run must be reset or restored before it is used again.
    void restore(Run& run) const;

    [[nodiscard]] Tick time() const;
    [[nodiscard]] uint64_t seed() const;
    [[nodiscard]] uint64_t replication() const;
    /// Whether the replication had ended.
    [[nodiscard]] bool over() const;
    /// Whether it holds every record made before it, as one from `save_at` does unless there were too many.
    [[nodiscard]] bool has_records() const;
    /// The memory that it takes.
    [[nodiscard]] size_t bytes() const;
    [[nodiscard]] const Data& data() const { return *data_; }

private:
    std::shared_ptr<const Data> data_;
};

/// Makes a job start from `snapshot`, by default with its seed and one replication. With that seed the first
/// replication is the unbroken run. Every other one goes on from the same state with fresh random numbers.
void resume_from(ReplicateOptions& options, const Snapshot& snapshot);
/// Makes each replication of a job hand over its state at `time`, or at its end if that comes first. Call it last.
void save_at(ReplicateOptions& options, Tick time, std::function<void(const Snapshot&)> keep);

struct SavedRun {
    std::shared_ptr<const Model> model;
    Snapshot snapshot;
};

/// The bytes of a snapshot file, which also holds the model's text, options and data.
std::string pack_snapshot(const Model& model, const Snapshot& snapshot);
/// `changes` go on top of the saved options. `name` is for messages. Throws ModelError if the bytes are damaged.
SavedRun unpack_snapshot(std::string_view bytes, const std::string& name, const LoadOptions& changes = {});
SavedRun read_snapshot(const std::string& path, const LoadOptions& changes = {});

}  // namespace sluice
