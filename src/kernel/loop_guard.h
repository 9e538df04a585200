// Catching loops that take no time.
#pragma once

#include <sluice/run.h>

#include <unordered_map>

namespace sluice {

/// Counts what each actor does at one instant, once that instant has grown long.
class LoopGuard {
public:
    static constexpr int unwatched_steps = 10'000;

    explicit LoopGuard(const Run& run) : run_(run) {}

    /// Counts a firing of `actor` and a move out of `sender`; either may be null. Fails the run past the limit.
    void count(const Actor* actor, const Actor* sender);

private:
    const Run& run_;
    std::unordered_map<const Actor*, uint32_t> firings_;
    std::unordered_map<const Actor*, uint32_t> moves_;
};

}  // namespace sluice
