// A server whose work can be prepared, shared and interrupted.
#pragma once

#include "elements/factory/claim.h"
#include "elements/factory/job.h"
#include "elements/factory/store.h"
#include "elements/flow/server.h"

namespace sluice {

class Changeover;
class Claims;
class Downtime;
class Processors;

/// `type: server` makes one of these only if it uses a property that the plain Server lacks.
///
/// A job first needs its place to be on duty, then its resources; it then runs through its setup and its work.
class Station : public Server, public Claimant {
public:
    static ElementType declare();
    static ElementType server_type();

    void shape(const Setup& setup) override;
    void configure(const Setup& setup) override;
    void reset() override;
    void on_timer(Timer& timer) override;
    void on_stop() override;
    void on_resume() override;
    void each_timer(const std::function<void(Timer&)>& visit) override;
    void figures(Figures& figures) override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

protected:
    [[nodiscard]] bool admits(const Item& item, const Link& link) override;
    void on_enter(Item& item) override;
    void on_exit(Item& item) override;
    void on_capacity() override;

private:
    void read_sharing(const Setup& setup);
    void on_granted(Claim& claim) override;
    void on_interrupted(Claim& claim, Interruption rule) override;

    [[nodiscard]] StationJob& job_of(const Item& item) const { return *jobs_.noted(item, slot_); }
    void check_room();
    void begin(StationJob& job);
    void draw_times(StationJob& job);
    void set_going(StationJob& job);
    void halt(StationJob& job);
    void interrupt(StationJob& job, Interruption rule);
    void finish(StationJob& job);
    void follow_shifts();
    void change_to_one_clock();
    void take_stock();
    void show_state();
    [[nodiscard]] bool jobs_are_sound();
    void save_job(Archive& archive, StationJob& job);

    Store<StationJob> jobs_;
    uint32_t slot_ = 0;
    int32_t unfinished_ = 0;
    int32_t running_ = 0;
    int32_t setting_up_ = 0;
    Interruption at_shift_end_ = Interruption::none;
    State setup_state_ = State::busy;
    State waiting_state_ = State::blocked;
    Needs* needs_ = nullptr;
    Claims* claims_ = nullptr;
    Changeover* changeover_ = nullptr;
    Downtime* downtime_ = nullptr;
    Processors* processors_ = nullptr;
    std::optional<int32_t> fixed_processors_;
    Processors* one_clock_ = nullptr;  // Takes over from the items' timers if stops keep shifting many of them.
    int64_t shifts_ = 0;               // Timers shifted, less jobs finished since.
    bool shares_ = false;
    bool has_families_ = false;
    /// The held items are in order of entry, and from this one on their places are off duty.
    Item* first_off_duty_ = nullptr;
    int32_t off_duty_ = 0;
    int64_t setups_ = 0;
    int64_t interrupted_ = 0;
};

}  // namespace sluice
