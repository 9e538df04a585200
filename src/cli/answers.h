// What the commands that run experiments share.
#pragma once

#include <sluice/experiment_report.h>

#include "cli/model_options.h"
#include "report/output_file.h"

namespace sluice::cli {

/// --json and --report.
std::vector<Option> with_answer_options(std::vector<Option> options);
/// --precision and --max-reps.
std::vector<Option> with_precision_options(std::vector<Option> options);
/// Those of a run and of an answer, --experiment, --vary, the goal, the limits and --only, followed by `more`.
std::vector<Option> with_experiment_options(const std::vector<Option>& more);

/// Each value of a repeated option may hold several, split by commas outside brackets.
std::vector<std::string> listed(const Arguments& arguments, const std::string& option);
/// The model's experiment that was named, or its only one of the kind if nothing is varied, with the options on top.
Experiment chosen_experiment(const Model& model, const Arguments& arguments, bool is_search);
/// Throws ModelError if a file to write is also one to read, or is named twice.
void refuse_clashing_files(const Arguments& arguments, const Model* model = nullptr);
void warn_of(const std::vector<std::string>& warnings);

/// The file for --report, if one was asked for. It is opened before the work, so that a bad name wastes none.
class ReportFile {
public:
    explicit ReportFile(const Arguments& arguments) {
        if (const auto path = arguments.text("--report")) file_.emplace(*path);
    }

    template <class... Parts>
    void write(const Parts&... parts) {
        if (!file_) return;
        write_html(parts..., file_->sink());
        file_->commit();
    }

private:
    std::optional<OutputFile> file_;
};

}  // namespace sluice::cli
