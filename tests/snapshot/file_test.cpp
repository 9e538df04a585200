// Snapshot files: old ones still open, and damaged or crafted ones do no harm.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sluice/random.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "snapshot/envelope.h"
#include "snapshot/journal.h"
#include "snapshot/state.h"
#include "support/files.h"
#include "support/models.h"

namespace sluice::test {
namespace {

const std::string samples = SLUICE_SOURCE_DIR "/tests/snapshot/samples/";

std::string sample_of(unsigned version) { return samples + "version" + std::to_string(version) + ".snap"; }

/// A model in the middle of its run.
SavedRun fresh_sample(const std::string& name = "everything.yaml") {
    const auto model = Model::load(Document::parse(read_text(samples + name), name));
    std::optional<Snapshot> snapshot;
    ReplicateOptions options;
    save_at(options, to_ticks(31.25), [&](const Snapshot& taken) { snapshot = taken; });
    journal_of(*model, options);
    return {model, snapshot.value()};
}

std::string refusal_of(const std::string& bytes) {
    try {
        unpack_snapshot(bytes, "file");
        return "";
    } catch (const ModelError& error) {
        return error.what();
    }
}

TEST(SnapshotFile, ASampleOfEachVersionGoesOnAsTheUnbrokenRunDoes) {
    if (std::getenv("SLUICE_UPDATE_SAMPLE") != nullptr) {
        const SavedRun sample = fresh_sample();
        std::ofstream(sample_of(snapshot_version), std::ios::binary) << pack_snapshot(*sample.model, sample.snapshot);
    }
    for (unsigned version = 1; version <= snapshot_version; ++version) {
        const SavedRun saved = read_snapshot(sample_of(version));
        ReplicateOptions options;
        resume_from(options, saved.snapshot);
        EXPECT_EQ(first_difference(journal_of(*saved.model, options), journal_of(*saved.model, {})), "")
            << "a saved field was renamed or changed its meaning; see docs/snapshots.md";
    }
}

TEST(SnapshotFile, EveryCutAndEveryChangedByteIsRefused) {
    const std::string file = seal_envelope("some contents, some contents, some contents");
    for (size_t at = 1; at < file.size(); ++at) {
        EXPECT_THAT(refusal_of(file.substr(0, at)), testing::HasSubstr("cut short"));
        std::string altered = file;
        altered[at] ^= 0x10;
        EXPECT_THROW(open_envelope(altered), ModelError);
    }
    EXPECT_THAT(refusal_of(file + "\n"), testing::HasSubstr("too long"));
    EXPECT_THAT(refusal_of(""), testing::HasSubstr("empty"));
}

/// Gives whether the state was taken. Any end but a crash or another kind of exception will do.
bool try_state(Run& run, std::string_view state) {
    struct : Results {
        bool begin(std::string_view /*owner*/, const Element* /*element*/) override { return true; }
        void add(std::string_view /*name*/, double /*value*/, Absent /*absent*/) override {}
    } ignored;
    try {
        read_state(state, run);
        run.advance(never, 60);
        run.report(ignored);
    } catch (const ModelError&) {
        return false;
    } catch (const RunError&) {
        return true;
    }
    return true;
}

/// SLUICE_CRAFTED=FIRST,COUNT,everything.yaml tries other changes on that sample, and names each.
TEST(SnapshotFile, CraftedStateIsRefusedOrRuns) {
    unsigned first = 0;
    unsigned count = 1000;
    std::array<char, 64> model{"flow.yaml"};
    const char* const wanted = std::getenv("SLUICE_CRAFTED");
    if (wanted != nullptr) std::sscanf(wanted, "%u,%u,%63s", &first, &count, model.data());
    const SavedRun sample = fresh_sample(model.data());
    const auto run = sample.model->make_run();
    unsigned refused = 0;
    for (unsigned seed = first; seed < first + count; ++seed) {
        if (wanted != nullptr) std::fprintf(stderr, "change %u\n", seed);
        Stream dice;
        dice.seed(seed, 1, 1);
        std::string state = sample.snapshot.data().state;
        char& byte = state[dice.below(state.size())];
        byte = static_cast<char>(seed % 3 == 0 ? 0 : byte ^ 1 << dice.below(7));
        refused += try_state(*run, state) ? 0 : 1;
    }
    EXPECT_GT(refused, 0U);
    EXPECT_TRUE(try_state(*run, sample.snapshot.data().state));
}

/// Each has a good checksum, and a state that would crash or hang the run.
TEST(SnapshotFile, ImpossibleStatesAreRefused) {
    int files = 0;
    for (const auto& file : std::filesystem::directory_iterator(samples + "impossible")) {
        const SavedRun saved = read_snapshot(file.path());
        EXPECT_THAT([&] { saved.snapshot.restore(*saved.model->make_run()); },
                    testing::ThrowsMessage<ModelError>(testing::HasSubstr("damaged")))
            << file.path();
        ++files;
    }
    EXPECT_GT(files, 0);
}

TEST(SnapshotFile, ContentsCutShortInsideAGoodEnvelopeAreRefused) {
    const SavedRun sample = fresh_sample();
    const std::string contents = open_envelope(pack_snapshot(*sample.model, sample.snapshot));
    for (size_t size = contents.size() - 1; size > 0; size = size * 7 / 8) {
        EXPECT_THAT(refusal_of(seal_envelope(contents.substr(0, size))), testing::HasSubstr("damaged"));
    }
}

}  // namespace
}  // namespace sluice::test
