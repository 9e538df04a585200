// Hands out replications to threads, and takes their batches back in order.
#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

#include "experiment/ledger.h"

namespace sluice {

/// Sums of doubles depend on their order, so a batch is counted only after all before it. One that is early waits
/// here, and threads pause when too much is waiting.
class Relay final : public BatchTaker {
public:
    /// `replications` is where a job with a precision to reach starts.
    Relay(const ReplicateOptions& options, Tick until, uint64_t replications, unsigned threads)
        : options_(options),
          threads_(threads),
          replications_(replications),
          horizon_(replications),
          ledger_(options.sampled, until) {}

    /// Gives `batch` up to `wanted` replications, or gives false if none is left.
    bool claim(Batch& batch, uint64_t wanted);
    /// Empties a batch that is still being filled, if it is its turn; if it has grown large, waits for its turn.
    void drain(Batch& batch) override;
    /// Takes the contents of a batch that is done.
    void submit(Batch& batch);

    [[nodiscard]] uint64_t replications() const { return replications_; }
    [[nodiscard]] bool needs(uint64_t index) const override {
        return index < horizon_.load(std::memory_order_relaxed) &&
               (options_.cancel == nullptr || !options_.cancel->load(std::memory_order_relaxed));
    }
    /// Ends the job at once.
    void abort(std::exception_ptr error);
    /// Gives true if the job ended within `time`.
    bool wait(std::chrono::milliseconds time);
    /// Once the threads have ended. Throws the job's error, if it has one.
    Outcome finish();

private:
    void count(Batch& batch);
    void close(Batch& batch);
    void extend();
    void end(std::exception_ptr error);

    const ReplicateOptions& options_;
    const unsigned threads_;
    std::atomic<uint64_t> replications_;
    std::atomic<uint64_t> horizon_;  // Replications from here on are not needed.
    std::atomic<uint64_t> turn_ = 0;

    std::mutex mutex_;  // Guards the rest.
    std::condition_variable turned_;
    std::condition_variable ending_;
    uint64_t claimed_ = 0;
    std::map<uint64_t, Batch> early_;
    size_t early_bytes_ = 0;
    bool ended_ = false;
    std::exception_ptr error_;
    Ledger ledger_;
};

}  // namespace sluice
