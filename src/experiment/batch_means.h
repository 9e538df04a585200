// Intervals from one long replication.
#pragma once

#include <sluice/model.h>
#include <sluice/replicate.h>

#include <unordered_map>

#include "experiment/selection.h"

namespace sluice {

/// Reads the running figures at the end of each batch, so that the run and its results stay as they would have been.
class BatchMeans final : private Results {
public:
    /// Throws ModelError unless the model and the options allow batches.
    BatchMeans(const Model& model, const ReplicateOptions& options);

    /// Counted from 1.
    [[nodiscard]] Tick end_of(unsigned batch) const;
    /// At the end of each batch but the last.
    void note(Run& run);
    /// Gives the averages and the totals their intervals.
    void apply(Outcome& outcome) const;

private:
    bool begin(std::string_view owner, const Element* element) override;
    void add(std::string_view name, double value, Absent absent) override;

    RunSettings settings_;
    unsigned batches_;
    unsigned noted_ = 0;
    Selection selection_;
    std::string prefix_;
    std::unordered_map<std::string, std::vector<double>> running_;
};

}  // namespace sluice
