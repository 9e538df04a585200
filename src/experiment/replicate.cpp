#include <fmt/core.h>
#include <sluice/replicate.h>

#include <algorithm>
#include <thread>

#include "experiment/batch_means.h"
#include "experiment/precision.h"
#include "experiment/relay.h"
#include "experiment/remote.h"
#include "experiment/warmup.h"
#include "experiment/worker.h"

namespace sluice {
namespace {

struct Hand {
    std::unique_ptr<BatchFiller> filler;
    /// A batch should last long enough that handing it over costs little.
    std::chrono::milliseconds batch_time;
    uint64_t largest_batch;
};

void take_batches(Hand& hand, Relay& relay) noexcept {
    try {
        Batch batch;
        uint64_t size = 1;
        while (!batch.last && relay.claim(batch, size)) {
            const auto started = std::chrono::steady_clock::now();
            hand.filler->fill(batch);
            const bool quick = std::chrono::steady_clock::now() - started < hand.batch_time;
            const uint64_t done = batch.end - batch.begin;
            size = quick ? std::min(2 * done, hand.largest_batch) : (done + 1) / 2;
            relay.submit(batch);
        }
    } catch (...) {
        relay.abort(std::current_exception());
    }
}

Progress progress_of(const std::vector<Hand>& hands, uint64_t replications) {
    Progress progress{0, replications, 0};
    for (const Hand& hand : hands) {
        progress.finished += hand.filler->finished();
        progress.fraction += hand.filler->progress() / static_cast<double>(replications);
    }
    return progress;
}

void run_hands(std::vector<Hand>& hands, Relay& relay, const ReplicateOptions& options) {
    std::vector<std::jthread> threads;
    try {
        // The calling thread works too, unless it has progress to report.
        for (size_t i = options.on_progress ? 0 : 1; i < hands.size(); ++i) {
            threads.emplace_back(take_batches, std::ref(hands[i]), std::ref(relay));
        }
        if (!options.on_progress) {
            take_batches(hands.front(), relay);
            return;
        }
        while (!relay.wait(std::chrono::milliseconds(100)))
            options.on_progress(progress_of(hands, relay.replications()));
    } catch (...) {
        relay.abort(std::current_exception());
    }
}

uint64_t first_count(const Model& model, const ReplicateOptions& options) {
    const uint64_t replications = options.replications.value_or(options.batches != 0 ? 1 : model.replications());
    if (replications == 0 || replications > ReplicateOptions::most_replications) {
        throw ModelError(fmt::format("cannot run {} replications", replications),
                         fmt::format("ask for 1 to {}", ReplicateOptions::most_replications));
    }
    if (options.precision.empty()) return replications;
    return std::min(std::max(replications, fewest_for_precision), std::max<uint64_t>(options.replication_limit, 2));
}

Outcome replicate_as_given(const Model& model, const ReplicateOptions& options) {
    std::optional<BatchMeans> means;
    if (options.batches != 0) means.emplace(model, options);
    const uint64_t replications = first_count(model, options);
    // Neither of these can be sent to another process.
    const Workforce crew = means || options.start ? Workforce(options).here() : Workforce(options);
    const size_t size = std::min<uint64_t>(crew.size(), options.precision.empty() ? replications : UINT64_MAX);

    Relay relay(options, model.settings().until, replications, size);
    std::optional<RemoteJob> remote_job;
    if (size > crew.threads) remote_job.emplace(model, options);
    std::vector<Hand> hands;
    for (size_t i = 0; i < size; ++i) {
        using namespace std::chrono_literals;
        hands.push_back(i < crew.threads
                            ? Hand{std::make_unique<Worker>(model, options, relay, means ? &*means : nullptr), 1ms, 64}
                            : Hand{remote_job->filler(*crew.remotes[i - crew.threads], relay), 10ms, 4096});
    }
    run_hands(hands, relay, options);

    Outcome outcome = relay.finish();
    outcome.seed = options.seed.value_or(model.seed());
    outcome.first_replication = options.first_replication;
    outcome.warmup = to_units(model.settings().warmup);
    if (means) means->apply(outcome);
    warn_if_imprecise(outcome, options);
    return outcome;
}

}  // namespace

Outcome replicate(const Model& model, const ReplicateOptions& options) {
    if (lacks_warmup(model)) {
        FoundWarmup found;
        supervise(
            options, [&] { return Progress{0, first_count(model, options), 0}; },
            [&](const std::atomic<bool>* cancel) { found = find_warmup(model, Workforce(options), cancel); });
        Outcome outcome = replicate(*model.with({.warmup = found.length}), options);
        if (!found.settled) outcome.warnings.emplace_back(FoundWarmup::warning);
        return outcome;
    }
    if (options.precision.empty()) return replicate_as_given(model, options);
    ReplicateOptions named = options;
    name_precise_results(model, named);
    return replicate_as_given(model, named);
}

}  // namespace sluice
