// A conveyor during a run.
#include "elements/space/conveyor.h"

#include <algorithm>

#include "elements/factory/downtime.h"
#include "kernel/blame.h"

namespace sluice {

void Conveyor::reset() {
    Holder::reset();
    riders_.clear();
    for (Post& post : posts_) {
        post.state = Timer::State::idle;
        post.passed = 0;
    }
    entry_.state = Timer::State::idle;
    rate_ = speed_ = speed_varies_ ? 0 : 1;
    reading_ = last_exit_ = 0;
    read_at_ = front_serial_ = 0;
    follows_exit_ = front_at_end_ = false;
    entry_clear_ = true;
}

Conveyor::Reading Conveyor::odometer() const {
    const Tick elapsed = now() - read_at_;
    if (rate_ == 1) {
        return reading_ + static_cast<Reading>(elapsed);
    }
    return reading_ + static_cast<Reading>(std::min(round_ticks(static_cast<double>(elapsed) * rate_), last_tick));
}

/// An item runs free from where it came on, but no nearer to the last to leave than the lengths of those between.
Tick Conveyor::short_of(size_t rank, Tick travel) const {
    const Reading reading = odometer();
    const auto run_since = [&](Reading then) {
        return static_cast<Tick>(std::min<Reading>(reading - then, last_tick));
    };
    const Tick free = travel - run_since(riders_[rank].entered);
    if (!follows_exit_) {
        return free;
    }
    const Tick behind = static_cast<Tick>(rank + 1) * item_travel_;
    return std::max(free, travel - posts_.front().travel + behind - run_since(last_exit_));
}

void Conveyor::wait_for(Timer& timer, Tick travel) {
    run().cancel(timer);
    if (stopped()) {
        return;
    }
    if (travel <= 0 || rate_ == 1) {
        start_timer(timer, std::max<Tick>(travel, 0));
    } else if (rate_ > 0) {
        start_timer(timer, round_ticks(static_cast<double>(travel) / rate_));
    }
}

void Conveyor::plan(Post& post) {
    if (post.passed < riders_.size() && post.passed <= post.ahead) {
        wait_for(post, short_of(post.passed, post.travel));
    }
}

void Conveyor::plan_entry() {
    if (!entry_clear_) {
        wait_for(entry_, riders_.empty() ? 0 : item_travel_ - static_cast<Tick>(odometer() - riders_.back().entered));
    }
}

void Conveyor::update_rate() {
    reading_ = odometer();
    read_at_ = now();
    rate_ = stopped() || (front_at_end_ && !accumulating_) ? 0 : speed_;
    // What is due at this instant stays due: rounding must not leave it a hair short of a belt that now stands.
    const auto stays = [&](const Timer& timer) { return timer.state == Timer::State::due && !stopped(); };
    if (!stays(entry_)) {
        plan_entry();
    }
    for (Post& post : posts_) {
        if (!stays(post)) {
            plan(post);
        }
    }
}

void Conveyor::show_state() {
    const State moving = riders_.empty() ? State::idle : State::busy;
    set_state(front_at_end_ ? State::blocked : moving);
    if (downtime_ != nullptr) {
        downtime_->set_busy(!riders_.empty() && !front_at_end_);
    }
}

bool Conveyor::admits(const Item& /*item*/, const Link& link) {
    return entry_clear_ || run().flow().details(link).carrier != nullptr;  // A mover waits for the gap on arrival.
}

bool Conveyor::jammed() const {
    return Holder::jammed() || (!accumulating_ && front_at_end_ && !entry_clear_ && !entry_.pending());
}

void Conveyor::on_enter(Item& item) {
    hold(item);
    item.attribute(serial_slot_) = static_cast<double>(front_serial_ + std::ssize(riders_));
    riders_.push_back({&item, odometer()});
    entry_clear_ = false;
    plan_entry();
    for (Post& post : posts_) {
        if (post.passed + 1 == riders_.size()) {
            plan(post);
        }
    }
    show_state();
}

void Conveyor::on_exit(Item& /*item*/) {
    riders_.pop_front();
    ++front_serial_;
    last_exit_ = odometer();
    follows_exit_ = !riders_.empty();
    front_at_end_ = false;
    for (Post& post : posts_) {
        post.passed -= std::min<size_t>(post.passed, 1);
        if (accumulating_ && !post.pending()) {
            plan(post);
        }
    }
    if (!accumulating_) {
        update_rate();
    }
    show_state();
}

void Conveyor::on_timer(Timer& timer) {
    if (&timer == &entry_) {
        entry_clear_ = true;
        reopen();
    } else {
        reach(static_cast<Post&>(timer));
    }
}

void Conveyor::reach(Post& post) {
    Item& item = *riders_[post.passed++].item;
    if (const size_t coming = post.passed + 4; coming < riders_.size()) {
        prefetch_lines<3>(riders_[coming].item);  // On a long belt it has left the cache.
    }
    if (&post != &posts_.front()) {
        plan(post);
        run_script(*this, post.hook, &item);
        return;
    }
    front_at_end_ = true;
    if (!accumulating_) {
        update_rate();
    }
    show_state();
    withdraw(item);
    changed();
    pass(item);
}

void Conveyor::on_stop() {
    Holder::on_stop();
    update_rate();
}

void Conveyor::on_resume() {
    Holder::on_resume();
    update_rate();
}

std::optional<Pose> Conveyor::locate_item(const Item& item) const {
    // In a hook, the item may be just coming on or just going off.
    const double serial = item.attribute(serial_slot_) - static_cast<double>(front_serial_);
    double front = 0;
    if (serial >= 0 && serial < static_cast<double>(riders_.size()) &&
        riders_[static_cast<size_t>(serial)].item == &item) {
        const double along = -to_units(short_of(static_cast<size_t>(serial), 0)) * unit_speed_;
        front = std::clamp(along, 0.0, std::max(length_ - serial * item_length_, 0.0));
    } else if (item.entered != now()) {
        front = length_;
    }
    const double share = (front - item_length_ / 2) / length_;
    const auto leg =
        static_cast<size_t>(std::upper_bound(shares_.begin() + 1, shares_.end() - 1, share) - shares_.begin());
    const Vec step = path_[leg] - path_[leg - 1];
    const Vec top{0, 0, body_->size().z};
    return Pose{path_[leg - 1] + step * ((share - shares_[leg - 1]) / (shares_[leg] - shares_[leg - 1])) + top,
                Rotation::facing(step)};
}

void Conveyor::save(Archive& archive) {
    Holder::save(archive);
    archive.sequence("riders", riders_, [&](Rider& rider) {
        archive("item", rider.item);
        archive("entered", rider.entered);
        archive.require(rider.item != nullptr, "a conveyor has lost an item");
    });
    size_t index = 0;
    for (Post& post : posts_) {
        archive.enter("post", index++);
        archive.field("timer", post);
        archive.within("passed", post.passed, 0, riders_.size());
        archive.require(std::ssize(riders_) == content() && (!post.pending() || post.passed < riders_.size()),
                        "a conveyor has lost an item");
        archive.leave();
    }
    archive("entry", entry_);
    archive.within("speed", speed_, 0, std::numeric_limits<double>::max());
    archive.within("rate", rate_, 0, std::numeric_limits<double>::max());
    archive("reading", reading_);
    archive.within("read_at", read_at_, 0, now());
    archive("last_exit", last_exit_);
    archive.counter("front_serial", front_serial_);
    archive("follows_exit", follows_exit_);
    archive("entry_clear", entry_clear_);
    archive("front_at_end", front_at_end_);
    for (size_t rank = 0; rank < riders_.size() && archive.loading(); ++rank) {
        const Item& item = *riders_[rank].item;
        const bool rides = item.list == Item::held && !item.awaits_carrier();
        archive.require(item.owner == this && !item.pending() && rides == (rank >= posts_.front().passed) &&
                            item.attribute(serial_slot_) == static_cast<double>(front_serial_ + rank),
                        "a conveyor has lost an item");
    }
}

}  // namespace sluice
