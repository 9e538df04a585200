// A mover going from one errand to the next.
#include "elements/space/mover.h"

#include <algorithm>

#include "elements/factory/downtime.h"
#include "elements/space/transport.h"
#include "kernel/blame.h"

namespace sluice {

bool Mover::join(Fleet& fleet) {
    if (std::ranges::find(fleets_, &fleet) != fleets_.end()) {
        return false;
    }
    fleets_.push_back(&fleet);
    return true;
}

void Mover::reset() {
    Holder::reset();
    reset_crew();
    errand_ = nullptr;
    interrupted_.clear();
    stage_ = Stage::fresh;
    giving_way_ = polled_ = false;
    stood_ = stopped_clock_ = 0;
    awaited_ = blocked_at_ = nullptr;
    wake_up_ = {.from = &outlet()};
    lift_ = {};
    alarm_.phase = Phase::work;
    driver_.reset(body_->home(0).position);
    activity_ = Activity::idle;
    Mover::clear_statistics();
    rest();
}

void Mover::start() { std::ranges::for_each(crews_, &Crew::count_duty); }

bool Mover::has_room_for(const Errand& errand) const {
    // An item that is being loaded already counts.
    const bool loading =
        stage_ != Stage::fresh && stage_ != Stage::gathering && errand_->task().kind == Task::Kind::load;
    const int32_t room = capacity() - content() - static_cast<int32_t>(loading);
    if (errand.link != nullptr) {
        return room > 0;
    }
    // With nothing else to do, it begins a script's sequence that does not fit, and fails with the reason.
    return (errand_ == nullptr && interrupted_.empty()) || errand.peak_load() <= std::max(room, 0);
}

bool Mover::may_give_way_to(const Errand& errand) const {
    return errand_ != nullptr && errand_->priority < errand.priority && is_on_duty() && !giving_way_ &&
           (errand_->done() || errand_->task().kind != Task::Kind::attend || stage_ == Stage::fresh);
}

double Mover::distance_to(const Errand& errand) {
    for (const Task& task : errand.tasks) {
        if (task.kind == Task::Kind::travel) {
            Body* there = task.element != nullptr ? &space_->body(*task.element) : nullptr;
            return driver_.distance_to(there != nullptr ? there->pose().position : task.point, there, clock());
        }
    }
    return 0;
}

void Mover::begin(Errand& errand) {
    errand_ = &errand;
    errand.item = nullptr;
    errand.room = capacity();
    stage_ = Stage::fresh;
    wake();
}

void Mover::look_again() {
    run().cancel(alarm_);
    wake();
}

void Mover::on_poll() {
    polled_ = true;
    on_behalf_of(*this, [this] { proceed(); });
    polled_ = false;
}

[[gnu::flatten]] void Mover::proceed() {
    constexpr int most_steps = 1'000'000;
    for (int steps = 0; !stopped() && !alarm_.pending(); ++steps) {
        if (steps == most_steps) {
            throw RunError("a loop that takes no time: its tasks keep adding more",
                           "let one of them take time, or end them with a condition");
        }
        if (errand_ != nullptr && errand_->done()) {
            transport_->end(*std::exchange(errand_, nullptr));
        }
        if (errand_ == nullptr && !take_next()) {
            rest();
            return;
        }
        if (transport_->may_preempt && stage_ == Stage::fresh) [[unlikely]] {
            giving_way_ = false;
            if (Errand* urgent = take_waiting(errand_->priority, true)) {
                switch_to(*urgent);
            }
        }
        if (!errand_->done() && !step(errand_->task())) {
            return;
        }
    }
}

Errand* Mover::take_waiting(std::optional<double> floor, bool preempting) {
    Errand* best = nullptr;
    Fleet* its_fleet = nullptr;
    for (Fleet* fleet : fleets_) {
        Errand* first = capacity() > 0 && !fleet->line().empty() ? fleet->first_for(*this, floor, preempting) : nullptr;
        if (first != nullptr && (best == nullptr || first->is_ahead_of(*best))) {
            best = first;
            its_fleet = fleet;
        }
    }
    if (best != nullptr) {
        best = &its_fleet->take(*best, *this);
        best->item = nullptr;
        best->room = capacity();
    }
    return best;
}

bool Mover::take_next() {
    stage_ = Stage::fresh;
    giving_way_ = false;
    errand_ = take_waiting(interrupted_.empty() ? std::nullopt : std::optional(interrupted_.back()->priority), false);
    if (errand_ == nullptr && !interrupted_.empty()) {
        errand_ = interrupted_.back();
        interrupted_.pop_back();
    }
    return errand_ != nullptr;
}

void Mover::give_way() {
    giving_way_ = true;
    if (stage_ == Stage::moving) {
        if (!driver_.cut_short()) {
            return;
        }
        stage_ = Stage::halting;
    } else if (stage_ == Stage::timed && (activity_ == Activity::work || activity_ == Activity::delay)) {
        const bool endless = errand_->task().amount == never;
        if (!endless && (!alarm_.pending() || run().remaining(alarm_) == 0)) {
            return;
        }
        errand_->task().amount = endless ? never : run().remaining(alarm_);
        stage_ = Stage::fresh;
    } else if (stage_ != Stage::fresh) {
        return;  // An item that is changing hands does so first.
    }
    look_again();
}

[[gnu::noinline]] void Mover::switch_to(Errand& urgent) {
    stop_awaiting();
    Errand& old = *std::exchange(errand_, &urgent);
    if (old.done() || (!old.resumes && old.loaded == 0)) {
        transport_->end(old);
        return;
    }
    if (old.task().kind != Task::Kind::travel) {
        const Task back{.kind = Task::Kind::travel, .point = driver_.destination()};
        old.insert({&back, 1});
    }
    interrupted_.push_back(&old);
}

void Mover::call_off(const Element* crew, uint32_t claim) {
    const auto is_for_it = [&](const Errand* errand) { return errand->crew == crew && errand->claim == claim; };
    if (const auto found = std::ranges::find_if(interrupted_, is_for_it); found != interrupted_.end()) {
        transport_->end(**found);
        interrupted_.erase(found);
    }
    if (errand_ == nullptr || !is_for_it(errand_)) {
        return;
    }
    errand_->crew = nullptr;
    if (stage_ == Stage::moving || stage_ == Stage::halting) {
        errand_->tasks.resize(errand_->next + 1);
        driver_.cut_short();
        stage_ = Stage::moving;
    } else {
        // At once, so that it is free for whatever the end of this work sets going.
        transport_->end(*std::exchange(errand_, nullptr));
        stage_ = Stage::fresh;
        if (!stopped()) {
            take_next();
        }
    }
    look_again();
}

void Mover::add_subtasks(std::span<const Task> tasks) {
    if (stage_ == Stage::fresh || errand_->done()) {
        stop_awaiting();
        errand_->insert(tasks);
        wake();
    } else {
        errand_->tasks.insert(errand_->tasks.begin() + static_cast<ptrdiff_t>(errand_->next) + 1, tasks.begin(),
                              tasks.end());
    }
}

void Mover::set_activity(Activity activity) {
    const Tick time = clock();
    time_at_[static_cast<size_t>(activity_)] += time - std::exchange(activity_since_, time);
    const bool was_busy = std::exchange(activity_, activity) < Activity::idle;
    const bool busy = activity < Activity::idle;
    if (busy && was_busy) {
        return;
    }
    constexpr std::array states{State::idle, State::blocked, State::off_shift};
    set_state(busy ? State::busy : states[static_cast<size_t>(activity) - static_cast<size_t>(Activity::idle)]);
    if (downtime_ != nullptr) {
        downtime_->set_busy(busy);
    }
}

void Mover::rest() {
    set_activity(capacity() == 0 ? Activity::off_shift : Activity::idle);
    driver_.pull_aside();
}

void Mover::duty_changed() {
    std::ranges::for_each(crews_, &Crew::count_duty);
    // What waits is taken before anything that is asked for later in this instant.
    if (errand_ == nullptr && !stopped()) {
        take_next();
    }
    wake();
}

void Mover::on_capacity() { duty_changed(); }

void Mover::on_stop() {
    stopped_clock_ = now() - stood_;
    Holder::on_stop();
    driver_.leave_line();
    body_->moved();
    std::ranges::for_each(crews_, &Crew::count_duty);
}

void Mover::on_resume() {
    stood_ = now() - stopped_clock_;
    Holder::on_resume();
    body_->moved();
    duty_changed();
}

bool Mover::expects_more() const {
    const auto has_work = [](const Fleet* fleet) { return !fleet->line().empty(); };
    return (stopped() && errand_ != nullptr) || (!is_on_duty() && std::ranges::any_of(fleets_, has_work));
}

double Mover::Lift::at(Tick clock) const {
    return clock >= ends
               ? to
               : from + (to - from) * static_cast<double>(clock - started) / static_cast<double>(ends - started);
}

Pose Mover::locate(const Pose& home, Tick time) const {
    const Tick clock = clock_at(time);
    const Vec heading = turns_ ? driver_.heading(clock) : Vec();
    return {driver_.position(clock), heading == Vec() ? home.rotation : Rotation::facing(heading)};
}

std::optional<Glide> Mover::glide(Tick time) const {
    if (stopped()) {
        return Glide();
    }
    Glide glide = driver_.glide(clock_at(time));
    glide.until = after(glide.until, stood_);
    return glide;
}

std::optional<Pose> Mover::locate_item(const Item& item) const {
    double height = lift_.at(clock());
    for (const Item* below = item.previous; below != nullptr && height < 20 * item_side; below = below->previous) {
        height += item_side;
    }
    const Vec size = body_->size();
    if (lift_speed_ == 0 && !is_operator_) {
        return Pose{{0, 0, size.z + height}, {}};
    }
    return Pose{{(size.x + item_side) / 2, 0, height + (is_operator_ ? size.z / 2 : 0)}, {}};
}

Vec Mover::usual_size() const {
    if (is_operator_) {
        return {0.4, 0.6, 1.8};
    }
    return lift_speed_ != 0 ? Vec{1.8, 1, 2} : Vec{1.2, 0.8, 0.4};
}

}  // namespace sluice
