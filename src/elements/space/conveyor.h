#pragma once

#include <sluice/holder.h>

#include <deque>

#include "elements/space/body.h"

namespace sluice {

class Downtime;

/// Nothing on a belt is ever moved along. The belt keeps an odometer, each item notes the reading at which it came on,
/// and only the next item to reach each point has a timer. So an event costs the same however many items there are.
class Conveyor : public Holder, public Spatial {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;
    void on_timer(Timer& timer) override;
    void on_stop() override;
    void on_resume() override;
    [[nodiscard]] bool can_take(bool reserved) const override { return entry_clear_ && Holder::can_take(reserved); }
    [[nodiscard]] bool jammed() const override;
    [[nodiscard]] bool may_free_place() override { return !front_at_end_; }
    void figures(Figures& figures) override;
    void report(Results& results) override;
    void save(Archive& archive) override;

    [[nodiscard]] std::optional<Pose> locate_item(const Item& item) const override;
    [[nodiscard]] Vec usual_size() const override { return {path_.size() == 2 ? length_ : 1, 0.8, 0.8}; }
    [[nodiscard]] double item_size() const override { return std::min(item_side, item_length_ * 0.9); }
    void describe(Look& look) const override;

protected:
    void on_enter(Item& item) override;
    void on_exit(Item& item) override;
    [[nodiscard]] bool admits(const Item& item, const Link& link) override;

private:
    /// Belt travel, counted in ticks at the belt's own speed if that is fixed, and else at 1. Readings may wrap around,
    /// so only differences are used.
    using Reading = uint64_t;
    struct Rider {
        Item* item;
        Reading entered;
    };
    /// A point that items pass: a sensor, or the end.
    struct Post : Timer {
        Tick travel = 0;
        size_t ahead = 0;   // The most items that fit between it and the end.
        size_t passed = 0;  // Of those on the belt.
        Expr hook;
    };

    void read_path(const Setup& setup);
    void read_speed(const Setup& setup);
    [[nodiscard]] Tick travel_for(double metres, const Setup& speed) const;
    void add_post(double at, const Setup& speed, const Expr& hook);
    [[nodiscard]] Reading odometer() const;
    /// How much further the belt must run for the item at `rank` from the front to be `travel` along.
    [[nodiscard]] Tick short_of(size_t rank, Tick travel) const;
    void update_rate();
    void wait_for(Timer& timer, Tick travel);
    void plan(Post& post);
    void plan_entry();
    void reach(Post& post);
    void show_state();

    double length_ = 1;
    double item_length_ = 1;
    double unit_speed_ = 1;
    Tick item_travel_ = 0;
    bool accumulating_ = true;
    bool speed_varies_ = false;
    uint32_t serial_slot_ = 0;
    std::vector<Vec> path_;       // In its own frame.
    std::vector<double> shares_;  // Of the path's length, up to each point.
    Body* body_ = nullptr;
    Downtime* downtime_ = nullptr;

    std::deque<Rider> riders_;
    std::deque<Post> posts_;  // The end is the first.
    Timer entry_;
    double speed_ = 1;  // As a multiple of `unit_speed_`.
    double rate_ = 1;   // The same, but 0 while it stands.
    Reading reading_ = 0;
    Tick read_at_ = 0;
    Reading last_exit_ = 0;
    int64_t front_serial_ = 0;
    bool follows_exit_ = false;  // The front item was on the belt behind the last to leave.
    bool entry_clear_ = true;
    bool front_at_end_ = false;
};

}  // namespace sluice
