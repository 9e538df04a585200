// Replications run by other processes. How the bytes travel is left to a RemoteThread, such as sluice-mpi's.
#pragma once

#include <sluice/model.h>

#include <mutex>
#include <set>

#include "experiment/batch.h"

namespace sluice {

/// A thread of another process, which passes each request to a `RemoteHost::Session` of its own.
class RemoteThread {
public:
    virtual ~RemoteThread() = default;
    /// Waits for the answer. One call at a time.
    virtual std::string call(std::string request) = 0;
};

/// The asking side of one `replicate`. Batches come back whole and are counted with the local ones, in order, so the
/// outcome is the same bytes wherever they ran.
class RemoteJob {
public:
    RemoteJob(const Model& model, const ReplicateOptions& options);
    [[nodiscard]] std::unique_ptr<BatchFiller> filler(RemoteThread& thread, BatchTaker& taker) const;

private:
    class Proxy;

    const Model& model_;
    const ReplicateOptions& options_;
    std::unique_ptr<Run> roster_;  // Says which element a number stands for.
    std::string order_;
};

/// The answering side. It serves one model file, which it is sent with its data, so it needs no shared disk.
class RemoteHost {
public:
    class Session {
    public:
        explicit Session(RemoteHost& host);
        ~Session();
        /// A failure goes into the answer.
        std::string answer(std::string_view request);

    private:
        struct Job;
        RemoteHost& host_;
        std::unique_ptr<Job> job_;
    };

    RemoteHost();

private:
    std::mutex mutex_;  // Guards the rest.
    std::shared_ptr<const Document> document_;
    std::shared_ptr<TableCache> tables_;
    std::set<std::string> table_names_;
};

}  // namespace sluice
