#include <fmt/format.h>
#include <sluice/report.h>

#include "base/text.h"
#include "cli/model_options.h"
#include "cli/saving.h"
#include "cli/terminal.h"
#include "experiment/selection.h"
#include "report/output_file.h"
#include "report/text_table.h"

namespace sluice::cli {
namespace {

/// Each --only may hold several patterns, split by commas outside brackets.
std::vector<std::string> only_patterns(const Arguments& arguments) {
    std::vector<std::string> patterns;
    for (const std::string& list : arguments.all("--only")) {
        patterns.emplace_back();
        int depth = 0;
        for (const char c : list) {
            depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
            if (c == ',' && depth == 0) {
                patterns.emplace_back();
            } else {
                patterns.back() += c;
            }
        }
    }
    for (std::string& pattern : patterns) pattern = std::string(trim(pattern));
    return patterns;
}

/// Which results exist is known only now, since some appear only if something happens.
void check_patterns(const std::vector<std::string>& patterns, const Outcome& outcome) {
    const std::string hint = "names look like line.stay.mean and patterns like 'line.*'; --only '*' lists them all";
    for (const std::string& pattern : patterns) {
        const Selection selection(std::span(&pattern, 1));
        bool matched = false;
        outcome.each([&](std::string_view name, Estimate /*estimate*/) { matched = matched || selection.wants(name); });
        if (matched) continue;
        const std::string message = fmt::format("no result matches --only '{}'", pattern);
        if (outcome.owners.empty()) throw ModelError(message, hint);
        warn(message, hint);
    }
}

void refuse_clashing_files(const Arguments& arguments) {
    std::vector<std::pair<std::string, std::string>> files;
    for (const std::string option : {"MODEL", "--resume", "--save", "--records", "--trace"}) {
        const auto path = arguments.text(option);
        if (!path) continue;
        for (const auto& [other, other_path] : files) {
            if (!same_file(*path, other_path)) continue;
            throw ModelError(fmt::format("{} and {} are the same file, '{}'", other, option, *path),
                             fmt::format("give {} another name", option));
        }
        files.emplace_back(option, *path);
    }
}

/// Runs the replications, and writes the files that were asked for.
Outcome run_with_files(const Model& model, ReplicateOptions options, const Arguments& arguments) {
    options.cancel = catch_interrupts();
    std::optional<OutputFile> records;
    std::optional<OutputFile> trace;
    if (const auto path = arguments.text("--records"))
        options.on_records = records_csv(model, records.emplace(*path).sink());
    if (const auto path = arguments.text("--trace")) options.on_trace = trace_csv(model, trace.emplace(*path).sink());
    try {
        const ProgressBar bar(options);
        Outcome outcome = replicate(model, options);
        if (records && !outcome.cancelled) records->commit();
        if (trace && !outcome.cancelled) trace->commit();
        return outcome;
    } catch (const RunError&) {
        if (trace) trace->commit();  // it shows how the failure came about
        throw;
    }
}

int run_model(const Arguments& arguments) {
    ReplicateOptions options = replicate_options(arguments);
    options.only = only_patterns(arguments);
    const auto write = arguments.has("--json") ? write_json : options.only.empty() ? write_summary : write_list;
    if (write == write_summary) options.keep = summary_needs;
    refuse_clashing_files(arguments);

    const std::shared_ptr<const Model> model = load_for_run(arguments, options);
    const Outcome outcome = run_with_files(*model, options, arguments);
    if (outcome.cancelled) {
        const bool files = arguments.has("--records") || arguments.has("--trace");
        warn(fmt::format("interrupted after {} of {}", outcome.replications,
                         format_count(options.replications.value_or(model->replications()), "replication")),
             files ? "no file was written" : "");
    }
    if (outcome.replications > 0) {
        check_patterns(options.only, outcome);
        write(*model, outcome, print_out);
    }
    return outcome.cancelled ? status_interrupted : status_ok;
}

}  // namespace

Command run_command() {
    return {"run", "Run a model and print its results", "sluice run bank.yaml --set tellers=4 --reps 100",
            with_saving_options(with_run_options({
                {"--json", "", "Print every result as JSON"},
                {"--only", "PATTERN", "Print just these results, such as 'line.*'; may be repeated", true},
                {"--records", "FILE", "Write every observation and watched value as CSV"},
                {"--trace", "FILE", "Write what happens to every item as CSV"},
            })),
            run_model};
}

}  // namespace sluice::cli
