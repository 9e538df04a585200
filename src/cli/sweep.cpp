#include <fmt/format.h>
#include <sluice/random.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "base/text.h"
#include "cli/answers.h"
#include "cli/terminal.h"
#include "report/experiment_text.h"

namespace sluice::cli {
namespace {

/// In the user's cache, under a name that the same command finds again. Empty if there is no such place.
std::string usual_journal(const Arguments& arguments, const Experiment& experiment) {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    const char* home = std::getenv("HOME");
    const bool has_cache = cache != nullptr && *cache == '/';
    if (!has_cache && home == nullptr) return {};
    const std::filesystem::path folder = (has_cache ? cache : std::filesystem::path(home) / ".cache") / "sluice";
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (access(folder.c_str(), W_OK) != 0) return {};
    uint64_t key = stream_key(0, std::filesystem::absolute(*arguments.text("MODEL"), error).string());
    for (const std::string& text : experiment.vary) key = stream_key(key, text);
    for (const std::string option : {"--set", "--seed", "--reps", "--until", "--scenarios"}) {
        key = stream_key(key, fmt::format("{}", fmt::join(arguments.all(option), "\n")));
    }
    return folder / fmt::format("sweep-{:016x}", key);
}

int report_failures(const Sweep& sweep) {
    constexpr size_t most_shown = 10;
    int status = status_ok;
    size_t failed = 0;
    for (const Scenario& scenario : sweep.scenarios) {
        if (!scenario.failure) continue;
        status = std::max(status, scenario.failure->status);
        if (++failed > most_shown) continue;
        std::fprintf(stderr, "With %s:\n%s\n", printable(label_of(scenario)).c_str(),
                     scenario.failure->message.c_str());
    }
    if (failed > most_shown)
        warn(fmt::format("{} more scenarios failed", failed - most_shown), "--json gives each one's error");
    return status;
}

int sweep_model(const Arguments& arguments) {
    if (arguments.has("--json") && arguments.has("--csv"))
        throw ModelError("--json and --csv cannot go together", "keep one");
    ReplicateOptions options = replicate_options(arguments);
    const std::shared_ptr<const Model> model = load_model(arguments);
    refuse_clashing_files(arguments, model.get());
    Experiment experiment = chosen_experiment(*model, arguments, false);
    if (const auto path = arguments.text("--scenarios")) experiment.scenarios = Table::read(*path);
    if (arguments.has("--compare")) experiment.compare = listed(arguments, "--compare");
    experiment.samples = arguments.whole("--samples", 1, Experiment::most_scenarios).value_or(experiment.samples);
    experiment.baseline = arguments.text("--baseline").value_or(experiment.baseline);
    experiment.journal =
        arguments.has("--journal") ? *arguments.text("--journal") : usual_journal(arguments, experiment);

    ReportFile report(arguments);
    options.cancel = catch_interrupts();
    const Sweep done = [&] {
        const ProgressBar bar(options);
        return sweep(*model, experiment, options);
    }();
    if (done.resumed > 0)
        std::fprintf(stderr, "Went on from %s already done.\n", format_count(done.resumed, "scenario").c_str());
    if (arguments.has("--csv")) {
        write_csv(done, print_out);
    } else if (arguments.has("--json")) {
        write_json(*model, done, print_out);
    } else {
        write_summary(*model, done, print_out);
    }
    warn_of(warnings_of(done));
    const int status = report_failures(done);
    if (done.cancelled) {
        warn("interrupted", experiment.journal.empty() ? "" : "the same command goes on from here");
        return status_interrupted;
    }
    report.write(*model, done);
    return status;
}

}  // namespace

Command sweep_command() {
    return {"sweep", "Run a model for several values of its parameters, and compare them",
            "sluice sweep bank.yaml --vary extra_tellers=0,1,2 --minimize wait.mean",
            with_precision_options(with_experiment_options({
                {"--scenarios", "FILE", "A CSV file with a column for each parameter and a row for each scenario"},
                {"--samples", "N", "Try a Latin hypercube of N points in place of the grid"},
                {"--baseline", "WHICH", "Compare with this scenario: NAME=VALUE, a name or a number (default: 1)"},
                {"--compare", "PATTERN", "The results to tabulate and compare; may be repeated", true},
                {"--journal", "FILE", "Keep finished scenarios here until the end (default: in ~/.cache/sluice)"},
                {"--csv", "", "Print every result as CSV"},
            })),
            sweep_model};
}

}  // namespace sluice::cli
