// The options that commands which load or run a model share.
#pragma once

#include <sluice/model.h>
#include <sluice/replicate.h>

#include "cli/command.h"

namespace sluice::cli {

/// MODEL, --set, --until and --plugins, followed by `more`.
std::vector<Option> with_model_options(const std::vector<Option>& more);
/// Those, --reps, --seed and --threads, followed by `more`.
std::vector<Option> with_run_options(const std::vector<Option>& more);

LoadOptions load_options(const Arguments& arguments);
/// Loads MODEL and prints its warnings.
std::shared_ptr<const Model> load_model(const Arguments& arguments);
ReplicateOptions replicate_options(const Arguments& arguments);

/// Prints to standard error.
void warn(const std::string& message, const std::string& hint = {});

}  // namespace sluice::cli
