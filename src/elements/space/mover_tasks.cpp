// A mover carrying out one task.
#include <fmt/core.h>

#include "elements/space/mover.h"
#include "elements/space/transport.h"

namespace sluice {

bool Mover::step(Task& task) {
    switch (task.kind) {
        case Task::Kind::load: return load(task);
        case Task::Kind::unload: return unload(task);
        case Task::Kind::attend: return attend();
        case Task::Kind::call: make_call(task); return true;
        case Task::Kind::delay:
        case Task::Kind::work:
            if (stage_ == Stage::fresh) {
                return spend(task.kind == Task::Kind::work ? Activity::work : Activity::delay, task.amount);
            }
            if (task.amount == never) {
                return false;
            }
            next_task();
            return true;
        default: return move(task);
    }
}

void Mover::next_task() {
    ++errand_->next;
    stage_ = Stage::fresh;
}

bool Mover::spend(Activity activity, Tick time) {
    stage_ = Stage::timed;
    if (time == 0) {
        return true;
    }
    set_activity(activity);
    start_timer(alarm_, time == never && activity < Activity::work ? too_late : time);
    return false;
}

// Travel.

double Mover::top_speed() const {
    const bool loaded = content() != 0 && loaded_speed_;
    const double speed = (loaded ? loaded_speed_ : speed_)({now()});
    if (!(speed > 0 && std::isfinite(speed))) {
        throw RunError(fmt::format("its '{}' is {}", loaded ? "loaded_speed" : "speed", speed),
                       "a speed must be a finite number above 0; to halt a mover, use stop()");
    }
    return speed;
}

bool Mover::aim_at_offset(Task& task, Vec& target, double& height) {
    const bool picking = task.kind == Task::Kind::pick_offset;
    Item* item = task.item;
    if (item == nullptr && picking && task.element->type().traits.holds_items) {
        item = find_ready(static_cast<Holder&>(*task.element), task);
        if (item == nullptr) {
            return false;
        }
    } else if (item == nullptr && !picking && (content() != 0 || task.amount != 0)) {
        item = &find_on_board(task);
    }
    Body& there = space_->body(*task.element);
    target = there.pose() * there.offset(picking, item);
    if (lift_speed_ != 0) {
        height = target.z - there.pose().position.z;
        target.z = there.pose().position.z;
    }
    return true;
}

/// Gives false if it has to wait for an item first.
bool Mover::set_off(Task& task) {
    if (task.kind == Task::Kind::travel_by) {
        task.kind = Task::Kind::shift;  // So that an interruption does not change where it ends.
        task.point = driver_.destination() + task.point;
    }
    Vec target = task.point;
    double height = task.kind == Task::Kind::shift ? lift_.to : 0;
    Body* there = nullptr;
    if (task.kind == Task::Kind::pick_offset || task.kind == Task::Kind::place_offset) {
        if (!aim_at_offset(task, target, height)) {
            return false;
        }
    } else if (task.element != nullptr) {
        there = &space_->body(*task.element);
        target = errand_->goes_on_to_offset() ? driver_.turning_off_for(*there) : there->pose().position;
    }
    if (height != lift_.to) {
        const double from = lift_.at(clock());
        lift_ = {from, height, clock(), after(clock(), to_ticks(std::abs(height - from) / lift_speed_))};
    }
    travel_ = content() == 0 ? Activity::travel_empty : Activity::travel_loaded;
    travel_ = task.kind == Task::Kind::travel ? travel_ : Activity::offset_travel;
    if (target == driver_.destination()) {
        return true;
    }
    if (task.kind == Task::Kind::travel) {
        driver_.head_for(target, there, top_speed());
    } else {
        driver_.head_straight_for(target, top_speed());
    }
    return true;
}

bool Mover::move(Task& task) {
    if (stage_ == Stage::fresh) {
        if (!set_off(task)) {
            return false;
        }
        stage_ = Stage::moving;
    }
    Tick wait = driver_.drive();
    if (wait == 0 && stage_ == Stage::halting) {
        stage_ = Stage::fresh;
        return true;
    }
    wait = wait != 0 ? wait : std::max<Tick>(lift_.ends - clock(), 0);
    if (wait == 0) {
        next_task();
        return true;
    }
    set_activity(wait == never ? Activity::blocked : travel_);
    start_timer(alarm_, wait);
    return false;
}

// Waiting for others.

[[gnu::noinline]] bool Mover::await(Holder& holder) {
    if (awaited_ != &holder) {
        stop_awaiting();
    }
    awaited_ = &holder;
    holder.await(wake_up_);
    set_activity(Activity::blocked);
    return false;
}

void Mover::stop_awaiting() {
    blocked_at_ = nullptr;
    if (awaited_ != nullptr) {
        std::exchange(awaited_, nullptr)->stop_awaiting(wake_up_);
    }
}

bool Mover::takes_its_turn() {
    if (run().may_hurry()) {
        return true;
    }
    // A poll gives it one turn. What its hooks then set going comes before the next.
    if (std::exchange(polled_, false)) {
        return true;
    }
    wake();
    return false;
}

bool Mover::passes(const Expr* valve, Holder& whose, const Task& task) {
    if (valve == nullptr || (task.link != nullptr ? task.link->to->passes_unreserved(*valve, whose, *task.item)
                                                  : (*valve)({now(), task.item}) != 0)) {
        return true;
    }
    transport_->await_valve(*this, *valve, *task.item);
    set_activity(Activity::blocked);
    return false;
}

// Loading and unloading.

/// Gives null, and waits, if the item is not ready yet.
[[gnu::noinline]] Item* Mover::find_ready(Holder& sender, const Task& task) {
    const auto id = static_cast<uint64_t>(task.amount);
    for (size_t index = 0; index < sender.outlet_count(); ++index) {
        for (Item& item : sender.outlet(index).ready) {
            if (id == 0 || item.id == id) {
                stop_awaiting();
                return &item;
            }
        }
    }
    const std::string wanted = id == 0 ? "an item" : fmt::format("item {}", id);
    bool is_coming = id == 0;
    if (id != 0) {
        sender.each_item([&](const Item& item) { is_coming = is_coming || (item.id == id && !item.awaits_carrier()); });
    }
    if (!is_coming) {
        throw RunError(fmt::format("it is to load {} at '{}', which is not there, or is taken", wanted, sender.name()),
                       "an element with no connection after it keeps its items until they are loaded");
    }
    if (sender.outlet().link_count != 0) {
        throw RunError(fmt::format("it is to load {} at '{}', which has none ready", wanted, sender.name()),
                       "a mover waits for an item only at an element with no connection after it");
    }
    await(sender);
    return nullptr;
}

[[gnu::noinline]] Item& Mover::find_on_board(const Task& task) {
    const auto is_sent = [&](const Item& item, const Errand* errand) {
        return std::ranges::any_of(std::span(errand->tasks).subspan(errand->next),
                                   [&](const Task& each) { return each.item == &item && each.link != nullptr; });
    };
    // A sequence takes its own items, which lie on top, before any that an earlier one has left on board.
    int32_t below = task.amount == 0 && errand_->loaded != 0 ? content() - errand_->loaded : 0;
    for (Item& item : held()) {
        if (below-- <= 0 && (task.amount == 0 || item.id == static_cast<uint64_t>(task.amount)) &&
            !is_sent(item, errand_) &&
            std::ranges::none_of(interrupted_, [&](const Errand* errand) { return is_sent(item, errand); })) {
            return item;
        }
    }
    throw RunError(
        fmt::format("it is to unload {} at '{}', but this task sequence has no such item on board",
                    task.amount == 0 ? "an item" : fmt::format("item {}", task.amount), task.element->name()),
        "load it first");
}

bool Mover::load(Task& task) {
    auto& sender = static_cast<Holder&>(*task.element);
    if (stage_ == Stage::gathering) {
        return gather(sender);
    }
    if (stage_ == Stage::fresh) {
        if (content() >= std::max(errand_->room, capacity())) {
            throw RunError(fmt::format("it is to load at '{}', but it is full", sender.name()),
                           "unload first, or raise its capacity");
        }
        if (task.item == nullptr) {
            task.item = find_ready(sender, task);
            if (task.item == nullptr) {
                return false;
            }
            sender.claim(*task.item);
        }
        if (!spend(Activity::loading, load_time_(now(), task.item))) {
            return false;
        }
    }
    stage_ = Stage::handing_over;
    if (!takes_its_turn()) {
        return false;
    }
    if (sender.stopped()) {
        return await(sender);
    }
    const Outlet* by = task.link != nullptr ? task.link->from : nullptr;
    if ((by == nullptr || by->index == 0) && !passes(sender.valve(Direction::output), sender, task)) {
        return false;
    }
    stop_awaiting();
    Item& item = *std::exchange(task.item, nullptr);
    ++errand_->loaded;
    if (by != nullptr && content() + 1 < capacity()) {
        stage_ = Stage::gathering;
    } else {
        next_task();
    }
    sender.hand_over(item, *this, 0, by);
    return true;
}

/// With room to spare, it takes along what else waits at this sender, or is sent from there at this instant.
[[gnu::noinline]] bool Mover::gather(Holder& sender) {
    const bool settled = std::exchange(alarm_.phase, Phase::work) == Phase::observe;
    for (Fleet* fleet : fleets_) {
        if (Errand* first = fleet->first_from(sender, *this)) {
            Errand& other = fleet->take(*first, *this);
            next_task();
            errand_->take_along(other);
            errand_->room = std::max(errand_->room, capacity());
            errand_->priority = std::max(errand_->priority, other.priority);
            transport_->end(other);
            return true;
        }
    }
    if (settled) {
        next_task();
        return true;
    }
    alarm_.phase = Phase::observe;
    start_timer(alarm_, 0);
    return false;
}

bool Mover::unload(Task& task) {
    auto& receiver = static_cast<Holder&>(*task.element);
    if (stage_ == Stage::fresh) {
        task.item = task.item != nullptr ? task.item : &find_on_board(task);
        if (!spend(Activity::unloading, unload_time_(now(), task.item))) {
            return false;
        }
    }
    stage_ = Stage::handing_over;
    if (!takes_its_turn()) {
        return false;
    }
    if (!receiver.can_take(task.link != nullptr)) {
        await(receiver);
        blocked_at_ = &receiver;
        transport_->fail_if_stuck(*this);
        return false;
    }
    stop_awaiting();
    if (!passes(receiver.valve(Direction::input), receiver, task)) {
        return false;
    }
    Item& item = *task.item;
    const Link* link = task.link;
    errand_->loaded = std::max(errand_->loaded - 1, 0);
    next_task();
    if (link != nullptr) {
        receiver.reserve(*link, -1);
    }
    hand_over(item, receiver, link != nullptr ? run().flow().details(*link).inlet : 0);
    return true;
}

// The rest.

[[gnu::noinline]] bool Mover::attend() {
    if (stage_ == Stage::fresh) {
        stage_ = Stage::handing_over;  // Nothing interrupts it here.
        set_activity(Activity::work);
        dynamic_cast<Crew&>(*errand_->crew).arrive(errand_->claim);
    }
    return false;
}

void Mover::make_call(Task task) {
    next_task();
    const std::array values{task.point.x, task.point.y, task.point.z};
    task.element->deliver({this, std::span(values).first(task.value_count)});
}

}  // namespace sluice
