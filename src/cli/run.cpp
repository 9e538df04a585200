#include <fmt/format.h>
#include <sluice/report.h>

#include "cli/answers.h"
#include "cli/saving.h"
#include "cli/terminal.h"
#include "experiment/selection.h"
#include "report/output_file.h"
#include "report/text_table.h"

namespace sluice::cli {
namespace {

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
    const bool summary = !arguments.has("--json") && options.only.empty();
    if (summary && !options.charts) options.keep = summary_needs;
    refuse_clashing_files(arguments);

    const std::shared_ptr<const Model> model = load_for_run(arguments, options);
    refuse_clashing_files(arguments, model.get());
    ReportFile report(arguments);
    const Outcome outcome = run_with_files(*model, options, arguments);
    if (outcome.cancelled) {
        const bool files = arguments.has("--records") || arguments.has("--trace") || options.charts;
        const uint64_t asked = options.replications.value_or(model->replications());
        warn("interrupted after " + (options.precision.empty() ? fmt::format("{} of {}", outcome.replications,
                                                                             format_count(asked, "replication"))
                                                               : format_count(outcome.replications, "replication")),
             files ? "no file was written" : "");
    }
    if (outcome.replications > 0) {
        check_patterns(options.only, outcome);
        if (arguments.has("--json")) {
            write_json(*model, outcome, print_out);
        } else if (summary) {
            write_summary(*model, outcome, print_out);
        } else {
            write_list(*model, outcome, print_out);
        }
    }
    warn_of(outcome.warnings);
    if (!outcome.cancelled) report.write(*model, outcome);
    return outcome.cancelled ? status_interrupted : status_ok;
}

}  // namespace

Command run_command() {
    return {"run", "Run a model and print its results", "sluice run bank.yaml --set tellers=4 --reps 100",
            with_saving_options(with_precision_options(with_run_options(with_answer_options({
                {"--only", "PATTERN", "Print just these results, such as 'line.*'; may be repeated", true},
                {"--records", "FILE", "Write every observation and watched value as CSV"},
                {"--trace", "FILE", "Write what happens to every item as CSV"},
                {"--batches", "N", "Run one long replication, with intervals from this many parts of it"},
            })))),
            run_model};
}

}  // namespace sluice::cli
