#include "cli/saving.h"

#include <fmt/core.h>
#include <sluice/snapshot.h>

#include "base/text.h"
#include "cli/terminal.h"
#include "report/output_file.h"

namespace sluice::cli {
namespace {

std::string time_text(Tick time) { return plain_decimal(to_units(time)); }

void check_saving_arguments(const Arguments& arguments) {
    if (arguments.has("MODEL") && arguments.has("--resume")) {
        throw ModelError("--resume takes the place of MODEL, since a snapshot holds its model", "leave out MODEL");
    }
    if (!arguments.has("MODEL") && !arguments.has("--resume")) {
        throw ModelError("`sluice run` needs MODEL", "for example: sluice run bank.yaml, or sluice run --resume FILE");
    }
    if (arguments.has("--save") != arguments.has("--save-at")) {
        throw ModelError("--save and --save-at go together", "for example: --save-at '4 h' --save noon.snap");
    }
}

SavedRun resume(const std::string& path, const Arguments& arguments, ReplicateOptions& options) {
    SavedRun saved = read_snapshot(path, load_options(arguments));
    resume_from(options, saved.snapshot);
    if (arguments.has("--records") && !saved.snapshot.has_records()) {
        warn(fmt::format("'{}' does not hold the earlier records, so they start at time {}", path,
                         time_text(saved.snapshot.time())));
    }
    return saved;
}

void plan_saving(const std::shared_ptr<const Model>& model, Tick start, const Arguments& arguments,
                 ReplicateOptions& options) {
    if (options.replications.value_or(model->replications()) != 1 || !options.precision.empty() ||
        options.batches != 0) {
        throw ModelError("a snapshot holds one whole replication", "add --reps 1, without --precision or --batches");
    }
    const Tick time = model->parse_time(*arguments.text("--save-at"));
    if (const Tick until = model->settings().until; time > until) {
        throw ModelError(fmt::format("--save-at {} is after the end of the run at {}", *arguments.text("--save-at"),
                                     time_text(until)),
                         "save earlier, or run for longer with --until");
    }
    if (time < start) {
        throw ModelError(
            fmt::format("--save-at {} is before the snapshot's time of {}", time_text(time), time_text(start)),
            "times count from the start of the run");
    }
    options.cancel = catch_interrupts();
    save_at(options, time,
            [model, time, file = std::make_shared<OutputFile>(*arguments.text("--save"))](const Snapshot& taken) {
                file->write(pack_snapshot(*model, taken));
                file->commit();
                if (taken.time() < time) {
                    warn(fmt::format("the run ended at {}, before --save-at, so the snapshot is of its end",
                                     time_text(taken.time())));
                }
            });
}

}  // namespace

std::vector<Option> with_saving_options(std::vector<Option> options) {
    options.front().required = false;
    options.insert(options.end(), {{"--save-at", "TIME", "When to take the snapshot for --save"},
                                   {"--save", "FILE", "Write a snapshot of the run, which needs --reps 1"},
                                   {"--resume", "FILE", "Go on from a snapshot, in place of MODEL"}});
    return options;
}

std::shared_ptr<const Model> load_for_run(const Arguments& arguments, ReplicateOptions& options) {
    check_saving_arguments(arguments);
    std::shared_ptr<const Model> model;
    Tick start = 0;
    if (const auto path = arguments.text("--resume")) {
        const SavedRun saved = resume(*path, arguments, options);
        model = saved.model;
        start = saved.snapshot.time();
    } else {
        model = load_model(arguments);
    }
    if (!arguments.has("--save")) return model;
    if (const auto warmed = with_warmup_found(*model)) model = warmed;
    plan_saving(model, start, arguments, options);
    return model;
}

}  // namespace sluice::cli
