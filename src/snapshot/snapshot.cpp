#include <sluice/snapshot.h>

#include "snapshot/history.h"
#include "snapshot/state.h"

namespace sluice {

std::shared_ptr<Snapshot::Data> capture(Run& run) {
    return std::make_shared<Snapshot::Data>(
        Snapshot::Data{run.now(), run.seed(), run.replication(), run.over(), false, write_state(run), {}});
}

Snapshot Snapshot::take(Run& run) { return Snapshot(capture(run)); }
void Snapshot::restore(Run& run) const { read_state(data_->state, run); }

Tick Snapshot::time() const { return data_->time; }
uint64_t Snapshot::seed() const { return data_->seed; }
uint64_t Snapshot::replication() const { return data_->replication; }
bool Snapshot::over() const { return data_->over; }
bool Snapshot::has_records() const { return data_->has_records; }
size_t Snapshot::bytes() const { return data_->state.size() + data_->records.size(); }

void resume_from(ReplicateOptions& options, const Snapshot& snapshot) {
    options.seed = options.seed.value_or(snapshot.seed());
    options.replications = options.replications.value_or(1);
    options.first_replication = snapshot.replication();
    options.start = [snapshot](Run& run, uint64_t seed, uint64_t replication) {
        snapshot.restore(run);
        if (seed != run.seed() || replication != run.replication()) {
            if (run.over()) refuse_fork_of_ended_run();
            run.reseed(seed, replication);
        }
        if (run.recording()) History::replay(snapshot.data().records, run);
        return snapshot.has_records();
    };
}

void save_at(ReplicateOptions& options, Tick time, std::function<void(const Snapshot&)> keep) {
    options.start = [time, keep = std::move(keep), start = options.start, cancel = options.cancel](
                        Run& run, uint64_t seed, uint64_t replication) {
        constexpr uint64_t instants_between_looks = 2048;
        History history(run);
        if (!start) run.reset(seed, replication);
        const bool from_the_start = !start || start(run, seed, replication);
        const Tick target = std::min(time, run.settings().until);
        while (run.advance_open(target, instants_between_looks) && (run.now() < target || run.next_time() <= target)) {
            if (cancel != nullptr && cancel->load()) return from_the_start;
        }
        const std::shared_ptr<Snapshot::Data> data = capture(run);
        if (std::optional<std::string> records = history.take(); records && from_the_start) {
            data->records = std::move(*records);
            data->has_records = true;
        }
        keep(Snapshot(data));
        return from_the_start;
    };
}

void refuse_fork_of_ended_run() {
    throw ModelError("the run had ended when this snapshot was saved, so it has no future to change",
                     "resume it as it is, or save at an earlier time");
}

}  // namespace sluice
