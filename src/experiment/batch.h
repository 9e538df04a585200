// What a thread has made of some consecutive replications, until it is their turn to be counted.
#pragma once

#include <sluice/replicate.h>

#include <deque>
#include <exception>
#include <unordered_map>
#include <vector>

namespace sluice {

struct Batch {
    /// What may wait for its turn: in one batch that is being filled, and in all finished ones together.
    static constexpr size_t most_waiting_bytes = size_t{16} << 20U;

    /// A short name, such as `stay.mean`, as one thread knows it.
    struct Name {
        static constexpr uint32_t unnumbered = UINT32_MAX;

        std::string text;
        /// The name that came after it last time. Results keep their order, so this saves looking them up.
        Name* next = nullptr;
        /// Its index in `Outcome::names`; only the Ledger touches it.
        uint32_t number = unnumbered;
    };

    /// Results with one owner.
    struct Group {
        static constexpr uint32_t no_element = UINT32_MAX;

        std::string_view owner;
        const ElementType* type;
        uint32_t element;
        uint32_t values : 31;
        uint32_t bounded : 1;
    };

    struct Value {
        Name* name;
        double value;
        bool zero_if_absent;
    };

    struct Point {
        std::string_view name;
        Outcome::Curve::Role role;
        uint32_t index;  ///< Of the replication.
        Tick time;
        double value;
    };

    /// The replications claimed, counted from 0.
    uint64_t begin = 0;
    uint64_t end = 0;

    std::vector<Group> groups;
    std::vector<Value> values;
    std::vector<Tick> end_times;  ///< One for each replication that finished.
    std::vector<double> samples;  ///< For each of those, one for each of `ReplicateOptions::sampled`.
    std::vector<RecordRow> records;
    std::vector<TraceRow> trace;
    std::vector<Point> points;
    std::vector<Outcome::Histogram> histograms;
    size_t bins = 0;  ///< In all the histograms.

    /// The job ends with this batch: it was cancelled, or there is an `error`.
    bool last = false;
    std::exception_ptr error;

    [[nodiscard]] size_t bytes() const {
        return sizeof(Batch) + groups.size() * sizeof(Group) + values.size() * sizeof(Value) +
               records.size() * sizeof(RecordRow) + trace.size() * sizeof(TraceRow) + points.size() * sizeof(Point) +
               bins * sizeof(Tally::Bin);
    }

    void clear_contents() {
        groups.clear();
        values.clear();
        end_times.clear();
        samples.clear();
        records.clear();
        trace.clear();
        points.clear();
        histograms.clear();
        bins = 0;
    }
};

/// The lasting copies of the text that one thread's batches point to.
class NameBook {
public:
    Batch::Name& keep(std::string_view text) {
        if (const auto found = index_.find(text); found != index_.end()) return *found->second;
        Batch::Name& name = names_.emplace_back(Batch::Name{std::string(text)});
        index_.emplace(name.text, &name);
        return name;
    }

private:
    std::deque<Batch::Name> names_;
    std::unordered_map<std::string_view, Batch::Name*> index_;
};

/// Whom a batch is being filled for.
class BatchTaker {
public:
    /// Unwinds a thread whose replication no longer matters.
    struct Abandoned {};

    /// Whether to go on with this replication.
    [[nodiscard]] virtual bool needs(uint64_t index) const = 0;
    /// May empty a batch that is still being filled.
    virtual void drain(Batch& batch) = 0;

protected:
    ~BatchTaker() = default;
};

/// One thread's share of the replications. Batches point into it, so it must last until they are counted.
class alignas(64) BatchFiller {
public:
    virtual ~BatchFiller() = default;

    /// Runs the batch's replications, or as many as come before one that is not needed or fails.
    void fill(Batch& batch) {
        try {
            batch.last = !run_all(batch);
        } catch (const BatchTaker::Abandoned&) {
            batch.last = true;
        } catch (...) {
            batch.last = true;
            batch.error = std::current_exception();
        }
    }

    /// Replications finished, and the part done of the one under way. Any thread may ask.
    [[nodiscard]] double progress() const { return progress_.load(std::memory_order_relaxed); }
    [[nodiscard]] uint64_t finished() const { return finished_.load(std::memory_order_relaxed); }

protected:
    virtual bool run_all(Batch& batch) = 0;
    void show_progress(uint64_t more_finished, double part) {
        finished_.store(finished() + more_finished, std::memory_order_relaxed);
        progress_.store(static_cast<double>(finished()) + part, std::memory_order_relaxed);
    }

private:
    std::atomic<double> progress_ = 0;
    std::atomic<uint64_t> finished_ = 0;
};

}  // namespace sluice
