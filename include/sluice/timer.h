// Timers: what the event list holds.
#pragma once

#include <sluice/ticks.h>

#include <cstdint>

namespace sluice {

/// The order within one instant. Whenever something new falls due, the kernel starts again from the top.
enum class Phase : uint8_t {
    work,      ///< Work, repairs and travel end.
    profile,   ///< Profiles change. Woken watches are refreshed after this phase.
    rule,      ///< Aggregates' rules fire.
    message,   ///< Actions, delayed messages and signals. Items move after this phase.
    patience,  ///< Items give up waiting.
    create,    ///< Sources create.
    observe,   ///< The instant has settled.
};

class Actor;

/// One pending event at most. It is plain data inside its owner, so scheduling allocates nothing.
struct Timer {
    enum class State : uint8_t {
        idle,
        listed,     ///< In the event list.
        due,        ///< On the agenda of the current instant.
        suspended,  ///< Its element is stopped, and `time` is what remains to wait.
    };

    Tick time = 0;
    uint64_t order = 0;  ///< Breaks ties within a phase: by default, the order of scheduling.
    Actor* owner = nullptr;
    State state = State::idle;
    /// It recurs for ever, as a shift pattern does, so it is no reason to go on with a run that has no `until`.
    bool background = false;
    Phase phase = Phase::work;
    bool is_item = false;

    [[nodiscard]] bool pending() const { return state != State::idle; }
};

/// Asks for the cache lines that start at `memory`. It may be null.
template <int Lines>
void prefetch_lines(const void* memory) {
#pragma GCC unroll 8
    for (uintptr_t line = 0; line < Lines; ++line) {
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(memory) + 64 * line));
    }
}

/// Whatever owns timers.
class Actor {
public:
    Actor() = default;
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    virtual ~Actor() = default;

    virtual void on_timer(Timer& /*timer*/) {}
    /// `timer` fires soon, in a model too large for the cache. `stage` counts up from 0 as it draws near.
    virtual void prefetch(const Timer& /*timer*/, int /*stage*/) const {}
};

}  // namespace sluice
