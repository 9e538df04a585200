// One replication that can go to any time, forward or back.
#pragma once

#include <sluice/snapshot.h>

#include <chrono>
#include <functional>

#include "server/gauges.h"

namespace sluice::server {

/// It keeps snapshots as it goes. Going back restores the latest one before the target, and replays from there.
class Playback {
public:
    using Clock = std::chrono::steady_clock;

    Playback(std::shared_ptr<const Model> model, uint64_t replication);
    /// The same replication, with the same stops by hand, in a Run of its own and with no gauges. `model` may be a
    /// variant that differs in when it ends.
    Playback(const Playback& original, std::shared_ptr<const Model> model);

    [[nodiscard]] Run& run() const { return *run_; }
    [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
    [[nodiscard]] const Gauges& gauges() const { return *gauges_; }
    [[nodiscard]] const std::optional<RunError>& failure() const { return failure_; }
    [[nodiscard]] Tick furthest() const { return furthest_; }

    /// Goes back to before anything has happened.
    void restart();
    /// Sets the time that `work` heads for.
    void aim(Tick target);
    /// Aims at the next instant at which something happens.
    void aim_at_next_event();
    [[nodiscard]] bool working() const { return !run_->over() && !(settled_ && run_->now() == target_); }
    /// Goes on until the target is reached or about `budget` is spent.
    void work(Clock::duration budget);
    /// Sends special moments to `observer`, or to none. With one, no snapshot is used to skip ahead.
    void trace(Observer* observer);

    /// Stops or resumes an element now. Replays repeat it, and what lay ahead is forgotten.
    void set_stopped(Element& element, bool stopped);

private:
    struct Intervention {
        Tick time;
        uint32_t element;
        bool stops;
    };
    struct Checkpoint {
        Tick time;
        size_t interventions;  ///< How many had been made.
        Snapshot state;
    };

    void restore(const Checkpoint* checkpoint);
    void advance_a_little();
    void keep_checkpoint();
    void catching_failure(const std::function<void()>& action);

    std::shared_ptr<const Model> model_;
    uint64_t replication_;
    std::unique_ptr<Run> run_;
    State by_hand_;
    std::optional<Gauges> gauges_;
    std::optional<RunError> failure_;
    Observer* observer_ = nullptr;
    Tick target_ = 0;
    Tick furthest_ = 0;
    bool settled_ = false;  // All that is due now has been handled.

    std::vector<Intervention> interventions_;
    size_t made_ = 0;
    std::vector<Checkpoint> checkpoints_;
    Clock::duration since_checkpoint_{};
    Clock::duration between_checkpoints_ = std::chrono::milliseconds(10);
};

}  // namespace sluice::server
