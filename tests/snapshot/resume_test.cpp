// Every example, model test and random network goes on from a snapshot exactly as if it had not been broken.
#include <gtest/gtest.h>
#include <sluice/random.h>

#include <filesystem>

#include "snapshot/journal.h"
#include "support/models.h"
#include "support/random_network.h"

namespace sluice::test {
namespace {

/// Times of events, where most can go wrong, times between them, and both ends.
std::vector<Tick> times_to_save(const Model& model, const Journal& whole, uint64_t seed) {
    Stream dice;
    dice.seed(seed, 1, 1);
    std::vector<Tick> times{0, whole.end};
    for (int turn = 0; turn < 3; ++turn) {
        const auto time = static_cast<Tick>(dice.uniform() * static_cast<double>(whole.end));
        const auto run = model.make_run();
        run->reset(model.seed(), 1);
        run->advance(time);
        times.insert(times.end(), {time, std::min(run->next_time(), whole.end)});
    }
    return times;
}

/// A long run is cut short, since what matters is the variety of states.
std::shared_ptr<const Model> shortened(const std::shared_ptr<const Model>& model) {
    constexpr uint64_t most_instants = 2000;
    const auto run = model->make_run();
    run->reset(model->seed(), 1);
    if (!run->advance(never, most_instants)) return model;
    if (run->now() < model->settings().warmup) {
        run->advance(model->settings().warmup);
        if (!run->advance(never, most_instants)) return model;
    }
    return model->with({.until = std::to_string(to_units(run->now()) + 1e-6)});
}

void check_resuming(const std::shared_ptr<const Model>& model, const Journal& whole, uint64_t seed) {
    for (const Tick time : times_to_save(*model, whole, seed)) {
        SCOPED_TRACE("saved at " + std::to_string(to_units(time)) + ", tick " + std::to_string(time));
        std::optional<Snapshot> snapshot;
        ReplicateOptions saving;
        save_at(saving, time, [&](const Snapshot& taken) { snapshot = taken; });
        ASSERT_EQ(first_difference(journal_of(*model, saving), whole), "") << "saving changed the run";

        const SavedRun saved = unpack_snapshot(pack_snapshot(*model, snapshot.value()), "file");
        ReplicateOptions resuming;
        resume_from(resuming, saved.snapshot);
        ASSERT_EQ(first_difference(journal_of(*saved.model, resuming), whole), "") << "resumed in a fresh Run";

        // As when rewinding: the Run holds the remains of another future.
        resuming.start = [&](Run& run, uint64_t its_seed, uint64_t replication) {
            Observer* const observer = run.observer();
            run.observe(nullptr, false);
            run.reset(its_seed, replication);
            run.advance(whole.end / 2);
            run.observe(observer, false);
            ReplicateOptions plain;
            resume_from(plain, saved.snapshot);
            return plain.start(run, its_seed, replication);
        };
        ASSERT_EQ(first_difference(journal_of(*saved.model, resuming), whole), "") << "resumed in a used Run";
    }
}

/// Gives false for a model that is meant to be refused or to fail.
template <class Load>
bool check_if_it_runs(Load load, uint64_t seed) {
    std::shared_ptr<const Model> model;
    Journal whole;
    try {
        model = shortened(load());
        whole = journal_of(*model, {});
    } catch (const ModelError&) {
        return false;
    } catch (const RunError&) {
        return false;
    }
    check_resuming(model, whole, seed);
    return true;
}

class ResumedFile : public testing::Test {
public:
    explicit ResumedFile(std::string path) : path_(std::move(path)) {}

private:
    void TestBody() override {
        const std::string name = std::filesystem::path(path_).filename();
        const bool ran = check_if_it_runs([&] { return Model::read(path_); }, stream_key(0, name));
        EXPECT_TRUE(ran || path_.starts_with(SLUICE_SOURCE_DIR "/tests/")) << "the example does not run";
    }

    std::string path_;
};

bool register_resumed_files() {
    namespace fs = std::filesystem;
    std::vector<fs::path> files{fs::directory_iterator(SLUICE_SOURCE_DIR "/examples"), {}};
    files.insert(files.end(), fs::recursive_directory_iterator(SLUICE_SOURCE_DIR "/tests/models"), {});
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        if (file.extension() != ".yaml") continue;
        const std::string name = file.parent_path().filename() / file.stem();
        testing::RegisterTest("Resume", name.c_str(), nullptr, nullptr, file.c_str(), 1,
                              [file] { return new ResumedFile(file); });
    }
    return true;
}

[[maybe_unused]] const bool resumed_files_registered = register_resumed_files();

TEST(ResumeNetworks, RandomOnesGoOnUnchanged) {
    constexpr uint64_t networks = 40;
    uint64_t ran = 0;
    for (uint64_t seed = 1; seed <= networks && !HasFailure(); ++seed) {
        RandomNetwork network(seed);
        network.run = seed % 3 == 0 ? "until: 60, warmup: 20, dt: 0.5" : "until: 60, warmup: 20";
        SCOPED_TRACE(network.text());
        ran += check_if_it_runs([&] { return load_text(network.text()); }, seed) ? 1 : 0;
    }
    EXPECT_GT(ran, networks / 2);
}

}  // namespace
}  // namespace sluice::test
