// The input is a model file.
#include <sluice/experiment_report.h>

#include "fuzz/target.h"

namespace sluice::fuzz {

std::shared_ptr<const Model> load(std::string_view text, const LoadOptions& options) {
    auto model = Model::load(Document::parse(std::string(text)), options);
    return model->automatic_warmup() ? model->with({.warmup = 0}) : model;  // Pilot runs would be whole ones.
}

void discard(std::string_view /*text*/) {}

void run_briefly(const Model& model, ReplicateOptions options) {
    constexpr uint64_t instants = 100;
    // Records and steppers need no instants of their own, so the time is bounded too.
    constexpr Tick longest = 2000 * ticks_per_unit;
    options.start = [start = options.start](Run& run, uint64_t seed, uint64_t replication) {
        run.items().set_limit(2000);
        start ? void(start(run, seed, replication)) : run.reset(seed, replication);
        run.advance(after(run.now(), longest), instants);
        run.end();
        return true;
    };
    options.replications = options.threads = 1;
    // Pages are slow to draw, so only some models get one.
    options.charts = model.document().text().size() % 16 == 0;
    options.on_records = records_csv(model, discard);
    const Outcome outcome = replicate(model, options);
    write_summary(model, outcome, discard);
    if (options.charts) write_html(model, outcome, discard);
}

Target model_target() {
    return {"model", [](std::string_view text) { run_briefly(*load(text)); }, [] { return sample_texts(".yaml"); },
            alter_words};
}

}  // namespace sluice::fuzz
