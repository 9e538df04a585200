#include "cli/answers.h"
#include "cli/terminal.h"
#include "report/experiment_text.h"

namespace sluice::cli {
namespace {

int optimize_model(const Arguments& arguments) {
    ReplicateOptions options = replicate_options(arguments);
    const std::shared_ptr<const Model> model = load_model(arguments);
    refuse_clashing_files(arguments, model.get());
    Experiment experiment = chosen_experiment(*model, arguments, true);
    experiment.budget = arguments.whole("--budget", 1, Experiment::most_trials).value_or(experiment.budget);

    ReportFile report(arguments);
    options.cancel = catch_interrupts();
    const Optimum optimum = [&] {
        const ProgressBar bar(options);
        return optimize(*model, experiment, options);
    }();
    if (!optimum.model) {
        warn("interrupted before any trial had finished");
        return status_interrupted;
    }
    if (arguments.has("--json")) {
        write_json(optimum, print_out);
    } else {
        write_summary(optimum, print_out);
    }
    warn_of(warnings_of(optimum));
    if (optimum.cancelled) return status_interrupted;
    report.write(*model, optimum);
    return optimum.feasible ? status_ok : RunError::status;
}

}  // namespace

Command optimize_command() {
    return {
        "optimize", "Search for the parameters that give the best result",
        "sluice optimize bank.yaml --vary extra_tellers=0..5:1 --minimize extra_tellers --subject-to 'wait.mean <= 1'",
        with_experiment_options({{"--budget", "N", "The most trials (default: to suit the parameters)"}}),
        optimize_model};
}

}  // namespace sluice::cli
