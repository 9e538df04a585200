// Decides when stepped elements make their steps.
#pragma once

#include "elements/stepped/iteration.h"
#include "elements/stepped/runner.h"

namespace sluice {

/// A step's result depends only on the records that it reads, never on when it is made. So most elements are left
/// behind the event clock and brought up to it in batches: now and then, and whenever someone looks. The event clock
/// stops at each step of only those that are `Runner::punctual`.
class Network final : public Service {
public:
    explicit Network(Run& run);

    // Loading.

    void add(Runner& runner, Diagnostics& diagnostics);
    RecordLink& join(Track& from, Runner& to, Input& input, const Setup& setup);
    void synchronize() { synchronized_ = true; }
    /// Null once the model is loaded.
    [[nodiscard]] Diagnostics* diagnostics() const { return diagnostics_; }

    // Running.

    /// Has `runner` make its steps up to `through`, and its providers theirs. False if it has to wait.
    bool advance(Runner& runner, Tick through);
    /// Brings `runner` up to the event clock, as far as it can go, once the replication has started.
    void catch_up(Runner& runner);
    /// Has the steps made that a script needs to read `track` at `time`. With `insist`, fails if they cannot be.
    void serve_script(Track& track, Tick time, bool insist);
    /// An element is about to be stopped or resumed, which must not reach back to steps that are already due.
    void before_a_change();
    /// Whoever waits for something outside the network may now be able to go on.
    void note_change() { ++epoch_; }
    /// The same, and they try at this instant.
    void wake();

    [[nodiscard]] bool finishing() const { return finishing_; }
    [[nodiscard]] bool serving_a_script() const { return scripts_served_ != 0; }
    /// The time at which the script that is running reads other elements.
    [[nodiscard]] Tick script_time(const Frame& frame) const;
    [[nodiscard]] Tick slowest_paced_clock() const { return slowest_paced_; }
    /// Around a step beyond the end of the run, which gets its own copy of the variables. False if already inside one.
    bool enter_the_beyond();
    void leave_the_beyond();

private:
    struct Demand {
        Runner* runner;
        Tick through;
        uint32_t outer_depth;
        const Runner* asked = nullptr;  // The provider last asked on its behalf, and where that stood.
        Tick asked_at = 0;
    };

    [[nodiscard]] std::string_view name() const override { return "stepped"; }
    void check(Diagnostics& diagnostics) override;
    void reset() override;
    void start() override;
    void finish() override;
    void save(Archive& archive) override;
    void on_timer(Timer& timer) override;

    bool search(size_t base);
    Runner* provider_to_ask(Demand& demand);
    void note_blocked(Runner& runner) const;
    void require(Runner& runner);
    void list_punctual();
    void swap_variables();

    // In network_plan.cpp.
    bool put_in_order();
    void refuse_loop(Runner& start, const std::vector<size_t>& waiting);
    void plan_iterations();
    void plan_sweeps();

    Run& run_;
    Diagnostics* diagnostics_ = nullptr;
    std::vector<Runner*> runners_;  // Upstream first.
    std::vector<Runner*> paced_;
    std::vector<Runner*> punctual_;
    std::deque<RecordLink> links_;
    std::deque<Iteration> iterations_;
    bool synchronized_ = false;
    bool listed_for_observer_ = false;
    Tick sweep_interval_ = never;
    Tick last_row_ = 0;

    Timer timer_;
    Tick next_sweep_ = 0;
    Tick slowest_paced_ = never;
    uint64_t epoch_ = 1;
    std::pair<Tick, uint64_t> prepared_{-1, 0};  // The time and the epoch of the last `before_a_change`.
    std::vector<Demand> demands_;
    uint32_t depth_ = 0;
    uint32_t scripts_served_ = 0;
    bool started_ = false;
    bool finishing_ = false;
    bool beyond_ = false;
    Tick beyond_since_ = -1;
    std::vector<std::vector<double>> other_variables_;
};

/// The last in the chain of elements that `runner` waits for; null if they wait for one another.
const Runner* root_of_wait(const Runner& runner);
/// The failure that tells what `runner` waits for. `opening` goes before it.
RunError stall_error(const Runner& runner, const std::string& opening = {});

}  // namespace sluice
