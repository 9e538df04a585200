#include <fmt/core.h>
#include <sluice/replicate.h>

#include <algorithm>
#include <thread>

#include "experiment/worker.h"

namespace sluice {
namespace {

Progress progress_of(const std::deque<Worker>& workers, uint64_t replications) {
    Progress progress{0, replications, 0};
    for (const Worker& worker : workers) {
        progress.finished += worker.finished();
        progress.fraction += worker.progress() / static_cast<double>(replications);
    }
    return progress;
}

void run_workers(std::deque<Worker>& workers, Relay& relay, const ReplicateOptions& options, uint64_t replications) {
    std::vector<std::jthread> threads;
    try {
        // The calling thread works too, unless it has progress to report.
        for (size_t i = options.on_progress ? 0 : 1; i < workers.size(); ++i) {
            threads.emplace_back(&Worker::work, &workers[i]);
        }
        if (!options.on_progress) {
            workers.front().work();
            return;
        }
        while (!relay.wait(std::chrono::milliseconds(100))) options.on_progress(progress_of(workers, replications));
    } catch (...) {
        relay.abort(std::current_exception());
    }
}

}  // namespace

Outcome replicate(const Model& model, const ReplicateOptions& options) {
    const uint64_t replications = options.replications.value_or(model.replications());
    if (replications == 0 || replications > ReplicateOptions::most_replications) {
        throw ModelError(fmt::format("cannot run {} replications", replications),
                         fmt::format("ask for 1 to {}", ReplicateOptions::most_replications));
    }
    const unsigned wanted = options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
    const unsigned threads = std::clamp<uint64_t>(std::min<uint64_t>(wanted, replications), 1, options.most_threads);

    Relay relay(options, replications, threads);
    std::deque<Worker> workers;
    for (unsigned i = 0; i < threads; ++i) workers.emplace_back(model, options, relay);
    run_workers(workers, relay, options, replications);

    Outcome outcome = relay.finish();
    outcome.seed = options.seed.value_or(model.seed());
    return outcome;
}

}  // namespace sluice
