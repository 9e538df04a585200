// The threads at a job's disposal, and how they are shared among its parts.
#pragma once

#include <sluice/replicate.h>

namespace sluice {

inline bool is_set(const std::atomic<bool>* flag) { return flag != nullptr && flag->load(std::memory_order_relaxed); }

/// The cores that this process may use.
unsigned usable_cores();

class Workforce {
public:
    explicit Workforce(const ReplicateOptions& options);

    [[nodiscard]] size_t size() const { return threads + remotes.size(); }
    /// At least one thread, all in this process.
    [[nodiscard]] Workforce here() const;
    /// One of `parts` crews of about equal size.
    [[nodiscard]] Workforce part(size_t index, size_t parts) const;
    /// `options` for a part of a job: run by this crew, with no callbacks.
    [[nodiscard]] ReplicateOptions assigned(ReplicateOptions options) const;

    unsigned threads = 0;
    std::vector<RemoteThread*> remotes;
};

/// Calls `job` for each index, several at once, each with a share of the crew. A job can keep up to `width` threads
/// busy. If jobs throw, no more start, and the error of the first by index is passed on.
void share_out(const Workforce& crew, size_t jobs, uint64_t width,
               const std::function<void(size_t, const Workforce&)>& job);

/// Runs `job` while the calling thread reports its progress, if the options ask for that. The job must heed the flag
/// that it is given in place of theirs.
void supervise(const ReplicateOptions& options, const std::function<Progress()>& progress,
               const std::function<void(const std::atomic<bool>* cancel)>& job);

}  // namespace sluice
