#include "experiment/relay.h"

#include <algorithm>
#include <utility>

#include "experiment/precision.h"

namespace sluice {
namespace {

/// Enough that one slow replication seldom holds the other threads up.
constexpr size_t most_early_per_thread = 8;

}  // namespace

bool Relay::claim(Batch& batch, uint64_t wanted) {
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] {
        // Another process takes large batches, during each of which a thread here finishes many.
        const bool few = early_.size() < most_early_per_thread * threads_ || !options_.remotes.empty();
        const bool more_may_come = claimed_ >= horizon_ && !options_.precision.empty();
        return ended_ || (early_bytes_ < Batch::most_waiting_bytes && few && !more_may_come);
    });
    if (claimed_ >= horizon_) return false;
    // Batches shrink towards the end, so that the threads finish together.
    const uint64_t fair = std::max<uint64_t>(1, (replications_ - claimed_) / (2 * uint64_t{threads_}));
    batch.begin = claimed_;
    batch.end = claimed_ += std::min(wanted, fair);
    return true;
}

void Relay::drain(Batch& batch) {
    if (turn_ != batch.begin && batch.bytes() < Batch::most_waiting_bytes) return;
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return ended_ || turn_ == batch.begin; });
    if (!ended_) count(batch);
    if (ended_) throw Abandoned();
}

void Relay::submit(Batch& batch) {
    const std::lock_guard lock(mutex_);
    if (batch.last) horizon_ = std::min<uint64_t>(horizon_, batch.end);
    if (ended_) return;
    if (turn_ != batch.begin) {
        early_bytes_ += batch.bytes();
        const uint64_t begin = batch.begin;
        early_.emplace(begin, std::exchange(batch, {}));
        return;
    }
    close(batch);
    while (!ended_ && !early_.empty() && early_.begin()->first == turn_) {
        early_bytes_ -= early_.begin()->second.bytes();
        close(early_.begin()->second);
        early_.erase(early_.begin());
    }
    turned_.notify_all();
}

void Relay::count(Batch& batch) {
    try {
        if (!batch.records.empty()) options_.on_records(batch.records);
        if (!batch.trace.empty()) options_.on_trace(batch.trace);
        ledger_.add(batch);
    } catch (...) {
        end(std::current_exception());
    }
    batch.clear_contents();
}

void Relay::close(Batch& batch) {
    count(batch);
    turn_ = batch.end;
    if (!ended_ && !batch.last && batch.end == replications_ && !options_.precision.empty()) extend();
    if (batch.last || batch.end == replications_) end(batch.error);
}

/// The figures are looked at only when every replication asked for so far is in, so timing cannot sway the count.
void Relay::extend() {
    try {
        horizon_ = replications_ = replications_needed(ledger_.so_far(), options_);
    } catch (...) {
        end(std::current_exception());
    }
}

void Relay::end(std::exception_ptr error) {
    if (!error_) error_ = std::move(error);
    ended_ = true;
    horizon_ = 0;
    turned_.notify_all();
    ending_.notify_all();
}

void Relay::abort(std::exception_ptr error) {
    const std::lock_guard lock(mutex_);
    end(std::move(error));
}

bool Relay::wait(std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    return ending_.wait_for(lock, time, [&] { return ended_; });
}

Outcome Relay::finish() {
    if (error_) std::rethrow_exception(error_);
    Outcome outcome = std::move(ledger_).finish();
    outcome.cancelled = outcome.replications < replications_;
    return outcome;
}

}  // namespace sluice
