// The options of `sluice run` that save a snapshot and go on from one.
#pragma once

#include "cli/model_options.h"

namespace sluice::cli {

/// Adds --save-at, --save and --resume, which takes the place of MODEL.
std::vector<Option> with_saving_options(std::vector<Option> options);

/// Loads MODEL or the snapshot, and sets `options` to resume and to save as the arguments ask.
std::shared_ptr<const Model> load_for_run(const Arguments& arguments, ReplicateOptions& options);

}  // namespace sluice::cli
