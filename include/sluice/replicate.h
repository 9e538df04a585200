// Running a model's replications on several threads.
#pragma once

#include <sluice/outcome.h>
#include <sluice/results.h>

#include <atomic>
#include <functional>
#include <memory>
#include <span>

namespace sluice {

class Model;
class RemoteThread;

/// A `record()` observation or a watched value.
struct RecordRow {
    uint64_t replication;
    Tick time;
    std::string_view name;
    double value;
    const std::string* text;  ///< Null unless the value is not a number.
};

/// A special moment in an item's life.
struct TraceRow {
    uint64_t replication;
    Tick time;
    std::string_view element;
    uint64_t item;
    Moment moment;
};

struct Progress {
    uint64_t finished;
    uint64_t replications;
    /// Of the whole job. It includes replications under way if the model has an `until`.
    double fraction;
    /// What the two counts are of: a sweep counts scenarios and a search trials.
    std::string_view counted = "replications";
};

/// A half-width to reach.
struct Precision {
    std::string result;  ///< A name or a pattern.
    double half_width;
    bool relative;  ///< The half-width is a share of the mean.
};

struct ReplicateOptions {
    static constexpr uint64_t most_replications = 1'000'000'000;
    static constexpr unsigned most_threads = 1024;

    /// The model's own, if not given.
    std::optional<uint64_t> seed;
    std::optional<uint64_t> replications;
    /// The number of the first. A later one gives fresh replications with the same seed.
    uint64_t first_replication = 1;
    /// Starts each replication in place of `Run::reset`, and gives whether its observer sees every record since time 0.
    /// See snapshot.h.
    std::function<bool(Run& run, uint64_t seed, uint64_t replication)> start;
    /// 0 for one a core.
    unsigned threads = 0;
    /// Patterns for the results wanted, with `*` and `?`; one without them also takes the names that go on with a dot.
    /// All results are wanted if there is none.
    std::vector<std::string> only;
    /// A further test on the elements' results, by their short names.
    bool (*keep)(const ElementType& type, std::string_view name) = nullptr;

    /// Replications are added until all of these hold, or there are `replication_limit`.
    std::vector<Precision> precision;
    uint64_t replication_limit = 100'000;
    /// If not 0, one replication is run, and its averages get intervals from this many batches of equal length.
    unsigned batches = 0;
    /// Fills `Outcome::histograms` and `Outcome::curves`.
    bool charts = false;
    /// Full names of results whose value in each replication goes to `Outcome::samples`.
    std::vector<std::string> sampled;
    /// Threads of other processes that share the work. If there are any, `local` says whether this one's do too.
    std::vector<RemoteThread*> remotes;
    bool local = true;

    /// Setting it, from any thread or a signal handler, ends the job with the replications finished so far.
    const std::atomic<bool>* cancel = nullptr;
    /// Called about ten times a second, on the calling thread.
    std::function<void(const Progress&)> on_progress;
    /// These two get their rows in the order of the replications, one call at a time, on any thread. The rows' text
    /// lasts until `replicate` returns. A replication that fails gives its rows up to the failure.
    std::function<void(std::span<const RecordRow>)> on_records;
    std::function<void(std::span<const TraceRow>)> on_trace;
};

/// The outcome does not depend on the number of threads, and nor does the RunError thrown if replications fail: it is
/// that of the lowest-numbered one. An exception from a callback ends the job and is passed on.
Outcome replicate(const Model& model, const ReplicateOptions& options = {});

/// For `warmup: auto`: the model with the warm-up that MSER-5 finds in pilot runs. Null if the model has a warm-up of
/// its own. `replicate` does this itself; whoever drives a Run does it first.
std::shared_ptr<const Model> with_warmup_found(const Model& model, const std::atomic<bool>* cancel = nullptr);

}  // namespace sluice
