// Replications or a sweep, on a thread of their own so that the engine can report progress and take a cancel.
#pragma once

#include <sluice/experiment.h>
#include <sluice/model.h>

#include <future>

#include "server/json.h"

namespace sluice::server {

class Job {
public:
    /// `request` may have `replications`, `seed`, `vary`, and `minimize` or `maximize`, written as on the command line.
    Job(std::shared_ptr<const Model> model, const Json& request);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    void cancel() { cancelled_ = true; }
    /// The progress, and the result once there is one. Throws what the job threw.
    Json status();

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<double> fraction_ = 0;
    std::shared_future<Json> result_;  // Last, since it waits for the thread that uses the others.
};

}  // namespace sluice::server
