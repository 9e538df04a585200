// A vehicle or an operator.
#pragma once

#include <sluice/holder.h>

#include "elements/space/crew.h"
#include "elements/space/driver.h"

namespace sluice {

class Downtime;

/// It works through one errand at a time. Whatever others ask of it, it acts on only when its timer fires or its outlet
/// is polled, so items change hands in their turn within an instant and never in the middle of a script.
class Mover : public Holder, public Spatial, public Crew {
public:
    static ElementType declare();

    // For fleets.

    /// While loading. Gives false if it is a member already.
    bool join(Fleet& fleet);
    void report_duty_to(Crew& crew) { crews_.push_back(&crew); }
    [[nodiscard]] bool is_on_duty() const { return !stopped() && capacity() > 0; }
    [[nodiscard]] bool is_free() const { return errand_ == nullptr && is_on_duty(); }
    [[nodiscard]] bool has_room_for(const Errand& errand) const;
    [[nodiscard]] bool may_give_way_to(const Errand& errand) const;
    double distance_to(const Errand& errand);
    [[nodiscard]] const Errand* errand() const { return errand_; }
    /// Where it waits for room to unload, or null.
    [[nodiscard]] Holder* blocked_at() const { return blocked_at_; }

    void begin(Errand& errand);
    /// Brings its task to a halt as soon as it can, and then looks for more urgent work.
    void give_way();
    /// Ends what it does for this claim, if anything.
    void call_off(const Element* crew, uint32_t claim);
    void add_subtasks(std::span<const Task> tasks);
    /// It goes on at this instant, when items move.
    void wake() { run().flow().mark(outlet()); }

    // For its driver.

    Driver& driver() { return driver_; }
    Body& body() { return *body_; }
    /// Its own time, which stands while it is stopped.
    [[nodiscard]] Tick clock() const { return clock_at(now()); }
    void look_again();

    void shape(const Setup& setup) override;
    void configure(const Setup& setup) override;
    void check(const Setup& setup) override;
    void reset() override;
    void start() override;
    void on_timer(Timer& /*timer*/) override { proceed(); }
    void on_stop() override;
    void on_resume() override;
    [[nodiscard]] bool expects_more() const override;
    void figures(Figures& figures) override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

    [[nodiscard]] bool moves() const override { return true; }
    [[nodiscard]] Pose locate(const Pose& home, Tick time) const override;
    [[nodiscard]] std::optional<Glide> glide(Tick time) const override;
    [[nodiscard]] std::optional<Pose> locate_item(const Item& item) const override;
    [[nodiscard]] Vec usual_size() const override;
    [[nodiscard]] double distance(Tick time) const { return driver_.odometer(clock_at(time)) - distance_before_; }

protected:
    void on_enter(Item& item) override { hold(item); }
    void on_capacity() override;
    void on_poll() override;

private:
    enum class Activity : uint8_t {
        travel_empty,
        travel_loaded,
        offset_travel,
        loading,
        unloading,
        work,
        delay,
        idle,
        blocked,
        off_shift,
    };
    /// How far the task at hand has come.
    enum class Stage : uint8_t { fresh, moving, halting, timed, handing_over, gathering };
    struct Lift {
        double from = 0;
        double to = 0;
        Tick started = 0;
        Tick ends = 0;

        [[nodiscard]] double at(Tick clock) const;
    };

    [[nodiscard]] Tick clock_at(Tick time) const { return stopped() ? stopped_clock_ : time - stood_; }

    // mover.cpp: going from one errand to the next.
    void proceed();
    bool take_next();
    Errand* take_waiting(std::optional<double> floor, bool preempting);
    void switch_to(Errand& urgent);
    void set_activity(Activity activity);
    void rest();
    void duty_changed();

    // mover_tasks.cpp: each gives false if it has to wait.
    [[nodiscard]] bool task_is_sound() const;
    bool step(Task& task);
    bool move(Task& task);
    bool set_off(Task& task);
    bool aim_at_offset(Task& task, Vec& target, double& height);
    bool spend(Activity activity, Tick time);
    bool load(Task& task);
    bool gather(Holder& sender);
    bool unload(Task& task);
    bool attend();
    void make_call(Task task);
    Item* find_ready(Holder& sender, const Task& task);
    Item& find_on_board(const Task& task);
    bool passes(const Expr* valve, Holder& whose, const Task& task);
    bool takes_its_turn();
    bool await(Holder& holder);
    void stop_awaiting();
    void next_task();
    [[nodiscard]] double top_speed() const;

    Errand* errand_ = nullptr;
    Stage stage_ = Stage::fresh;
    Activity activity_ = Activity::idle;
    Activity travel_ = Activity::travel_empty;  // What the trip under way counts as.
    bool giving_way_ = false;
    bool polled_ = false;  // It is acting in its turn among the moves of this instant.
    Tick stood_ = 0;
    Tick stopped_clock_ = 0;
    Tick activity_since_ = 0;
    Alarm alarm_{*this, "task"};
    Body* body_ = nullptr;
    Space* space_ = nullptr;
    Transport* transport_ = nullptr;
    Driver driver_{*this};
    std::array<Tick, 10> time_at_{};  // By Activity.
    double distance_before_ = 0;
    Lift lift_;
    std::vector<Errand*> interrupted_;  // The latest last.
    Link wake_up_;                      // Stands in the line of `awaited_`.
    Holder* awaited_ = nullptr;
    Holder* blocked_at_ = nullptr;

    std::vector<Fleet*> fleets_;
    std::vector<Crew*> crews_;
    Downtime* downtime_ = nullptr;
    Expr speed_;
    Expr loaded_speed_;
    double lift_speed_ = 0;  // 0 if it has no lift.
    bool turns_ = false;
    bool is_operator_ = false;
    Duration load_time_;
    Duration unload_time_;
};

}  // namespace sluice
