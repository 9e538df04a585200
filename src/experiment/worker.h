// Runs replications on a thread of this process.
#pragma once

#include <sluice/model.h>

#include "experiment/batch.h"
#include "experiment/selection.h"

namespace sluice {

class BatchMeans;

class Worker final : public BatchFiller, private Results, private Observer {
public:
    /// `means` is given if the options ask for batches.
    Worker(const Model& model, const ReplicateOptions& options, BatchTaker& taker, BatchMeans* means = nullptr)
        : model_(model), options_(options), taker_(taker), means_(means), selection_(options.only) {}

private:
    bool run_all(Batch& batch) override;
    bool run_one();
    void prepare_to_observe();
    /// Gives false if the replication is no longer needed.
    bool advance_to(Tick time);

    bool begin(std::string_view owner, const Element* element) override;
    void add(std::string_view name, double value, Absent absent) override;
    void add_distribution(std::string_view name, const Tally& tally) override;
    void on_record(Tick time, std::string_view name, double value) override;
    void on_trace(Tick time, const Element& element, Moment moment, uint64_t item) override;
    void add_point(std::string_view name, Outcome::Curve::Role role, Tick time, double value);

    /// The lasting copy of a name that is likely to follow the one asked for before.
    Batch::Name& next_name(std::string_view text);
    void drain_now_and_then();

    const Model& model_;
    const ReplicateOptions& options_;
    BatchTaker& taker_;
    BatchMeans* means_;
    std::unique_ptr<Run> run_;
    Batch* batch_ = nullptr;
    uint64_t index_ = 0;      // Of the replication under way.
    size_t added_ = 0;        // Values and rows since the batch was last offered for draining.
    bool reporting_ = false;  // The batch's last group is open, so it may not be drained.
    bool drawing_ = false;    // This replication's watched values go to the curves.
    size_t histograms_ = 0;   // Of this replication.

    Selection selection_;
    Selection::Share share_ = Selection::Share::all;
    std::string full_name_;
    size_t prefix_length_ = 0;
    std::vector<double> samples_;
    std::vector<size_t> sampled_here_;  // Those that start with the owner's name.

    NameBook names_;
    Batch::Name before_first_;
    Batch::Name* last_name_ = &before_first_;
};

}  // namespace sluice
