// libFuzzer's way in. SLUICE_FUZZ names the target; with SLUICE_FUZZ_SEEDS, its seeds go into that folder instead.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "fuzz/target.h"

/// libFuzzer's own changes. It gives the new size.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);  // NOLINT(readability-identifier-naming)

namespace sluice::fuzz {
namespace {

Target chosen;

void choose_target() {
    const char* const name = std::getenv("SLUICE_FUZZ");
    for (const Target& target : {script_target(), model_target(), table_target(), snapshot_target()}) {
        if (name != nullptr && target.name == name) chosen = target;
    }
    if (chosen.name.empty()) {
        std::fputs("SLUICE_FUZZ must be script, model, table or snapshot\n", stderr);
        std::exit(2);
    }
}

void write_seeds(const std::filesystem::path& folder) {
    size_t number = 0;
    for (const std::string& seed : chosen.seeds()) std::ofstream(folder / ("seed" + std::to_string(++number))) << seed;
}

size_t mutate(uint8_t* data, size_t size, size_t room, unsigned seed) {
    Dice dice(seed);
    std::string altered;
    if (dice() % 6 != 0) allowing_refusal([&] { altered = chosen.alter({reinterpret_cast<char*>(data), size}, dice); });
    if (altered.empty() || altered.size() > room) return LLVMFuzzerMutate(data, size, room);
    std::ranges::copy(altered, data);
    return altered.size();
}

}  // namespace
}  // namespace sluice::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
    sluice::fuzz::choose_target();
    if (const char* const folder = std::getenv("SLUICE_FUZZ_SEEDS")) {
        sluice::fuzz::write_seeds(folder);
        std::exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sluice::fuzz;
    bool kept = chosen.keeps_refused;
    allowing_refusal([&] {
        chosen.feed({reinterpret_cast<const char*>(data), size});
        kept = true;
    });
    return kept ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
    return sluice::fuzz::mutate(data, size, room, seed);
}
// NOLINTEND(readability-identifier-naming)
