// One thread's share of the replications.
#pragma once

#include <sluice/model.h>

#include <deque>
#include <unordered_map>

#include "experiment/relay.h"
#include "experiment/selection.h"

namespace sluice {

/// Runs batches on a Run of its own. Batches point into it, so it must last until they are counted.
class alignas(64) Worker final : private Results, private Observer {
public:
    Worker(const Model& model, const ReplicateOptions& options, Relay& relay)
        : model_(model), options_(options), relay_(relay), selection_(options.only) {}

    /// Returns when no replication is left to claim.
    void work() noexcept;
    /// Replications finished, and the part done of the one under way. Any thread may ask.
    [[nodiscard]] double progress() const { return progress_.load(std::memory_order_relaxed); }
    [[nodiscard]] uint64_t finished() const { return finished_.load(std::memory_order_relaxed); }

private:
    void fill_batch();
    bool run_one(uint64_t index);

    bool begin(std::string_view owner, const Element* element) override;
    void add(std::string_view name, double value, Absent absent) override;
    void on_record(Tick time, std::string_view name, double value) override;
    void on_trace(Tick time, const Element& element, Moment moment, uint64_t item) override;

    /// The lasting copy of a name that is likely to follow the one asked for before.
    Batch::Name& next_name(std::string_view text);
    Batch::Name& keep(std::string_view text);
    void drain_now_and_then();

    const Model& model_;
    const ReplicateOptions& options_;
    Relay& relay_;
    std::unique_ptr<Run> run_;
    Batch batch_;
    size_t added_ = 0;        // Values and rows since the batch was last offered for draining.
    bool reporting_ = false;  // The batch's last group is open, so it may not be drained.

    Selection selection_;
    Selection::Share share_ = Selection::Share::all;
    std::string full_name_;
    size_t prefix_length_ = 0;

    std::deque<Batch::Name> names_;
    std::unordered_map<std::string_view, Batch::Name*> name_index_;
    Batch::Name before_first_;
    Batch::Name* last_name_ = &before_first_;

    std::atomic<double> progress_ = 0;
    std::atomic<uint64_t> finished_ = 0;
};

}  // namespace sluice
