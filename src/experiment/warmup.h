// Finding how long a model takes to forget its start.
#pragma once

#include <sluice/model.h>

#include "experiment/workforce.h"

namespace sluice {

/// MSER-5 (White): how many of the first values to drop so that the mean of the rest has the least standard error.
/// It looks no further than half way.
size_t mser5(std::span<const double> series);

struct FoundWarmup {
    Tick length = 0;
    bool settled = true;  ///< False if the model was still changing half way through the run.

    /// What to tell the user if it did not settle.
    static constexpr std::string_view warning =
        "the pilot runs had not settled by half way, so the results may depend on the run's length: run for longer, "
        "and look for a queue that keeps growing";
};

inline bool lacks_warmup(const Model& model) { return model.automatic_warmup() && !model.options().warmup; }

/// Watches the number of items in the model, and the averages of its other elements, in a few pilot runs.
FoundWarmup find_warmup(const Model& model, const Workforce& crew, const std::atomic<bool>* cancel);

}  // namespace sluice
