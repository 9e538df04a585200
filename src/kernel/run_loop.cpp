// Advancing the clock, and the order within one instant.
#include <sluice/element.h>
#include <sluice/holder.h>
#include <sluice/run.h>
#include <sluice/shortcuts.h>

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "kernel/loop_guard.h"

namespace sluice {
namespace {

/// Moves that may follow one another without a poll. It bounds the depth of the stack.
constexpr int32_t longest_hurry = 64;

constexpr auto due_later = [](const auto& a, const auto& b) {
    return a.phase != b.phase ? a.phase > b.phase : a.order > b.order;
};

/// Whether a shift, a repair or a valve could set one of its items going. Leftover stock waits for none of those.
bool may_await_background(Holder* holder) {
    const auto may_open = [](const Link& link) { return link.to->stopped() || link.to->capacity_varies(); };
    for (size_t index = 0; index < holder->outlet_count(); ++index) {
        const Outlet& outlet = holder->outlet(index);
        if (!outlet.ready.empty() && outlet.link_count != 0 &&
            (holder->stopped() || outlet.valves != nullptr || outlet.followed ||
             std::ranges::any_of(outlet.links(), may_open))) {
            return true;
        }
    }
    return holder->content() != 0 && holder->may_free_place();
}

}  // namespace

[[gnu::flatten]] void Run::schedule_item_slowly(Item& item, Duration& duration) {
    schedule_in(item, duration(now_, &item));
}

[[gnu::noinline]] void Run::schedule_further(Timer& timer, Tick delay, uint64_t order) {
    Tick time = after(now_, delay);
    timer.order = order;
    if (time == never) {
        return;
    }
    if (const Tick dt = settings_.dt; dt != 0 && time % dt != 0) {
        time = after(time - time % dt, dt);
    }
    timer.time = time;
    if (time == now_) {
        put_on_agenda(timer);
    } else {
        timer.state = Timer::State::listed;
        events_.push(time, timer);
    }
}

void Run::put_on_agenda(Timer& timer) {
    timer.state = Timer::State::due;
    agenda_.push_back({timer.phase, timer.order, &timer});
    std::ranges::push_heap(agenda_, due_later);
    crowded_ = true;
    if (timer.phase <= Phase::message) {
        interrupt(urgent);
    }
}

void Run::suspend(Timer& timer) {
    if (timer.state == Timer::State::listed || timer.state == Timer::State::due) {
        cancel(timer);
        timer.time = timer.time == too_late ? too_late : timer.time - now_;
        timer.state = Timer::State::suspended;
    }
}

void Run::schedule_suspended(Timer& timer, Tick delay) {
    if (delay != never) {
        timer.order = ++sequence_;
        timer.time = delay;
        timer.state = Timer::State::suspended;
    }
}

void Run::unsuspend(Timer& timer) {
    if (timer.state == Timer::State::suspended) {
        timer.state = Timer::State::idle;
        schedule(timer, after(now_, timer.time), timer.order);
    }
}

[[gnu::noinline]] void Run::wake(Watch& watch) {
    const bool acts = watch.role_ == Watch::Role::model;
    std::vector<Watch*>& woken = acts ? woken_ : woken_observers_;
    woken.push_back(&watch);
    std::ranges::push_heap(woken, std::greater(), &Watch::order_);
    crowded_ = true;
    if (acts) {
        interrupt(urgent);
    }
}

void Run::refresh_watch(std::vector<Watch*>& woken) {
    std::ranges::pop_heap(woken, std::greater(), &Watch::order_);
    Watch& watch = *woken.back();
    woken.pop_back();
    watch.woken_ = false;
    acting_ = &watch;
    watch.refresh();
}

void Run::fire_due() {
    std::ranges::pop_heap(agenda_, due_later);
    const Due due = agenda_.back();
    agenda_.pop_back();
    Timer& timer = *due.timer;
    if (timer.state == Timer::State::due && timer.order == due.order && timer.phase == due.phase) {
        timer.state = Timer::State::idle;
        acting_ = timer.owner;
        timer.owner->on_timer(timer);
    }
}

/// Does the next thing of this instant. Gives false if nothing is left.
bool Run::settle_one(LoopGuard* guard) {
    const auto is_due = [&](Phase phase) { return !agenda_.empty() && agenda_.front().phase <= phase; };
    const bool going = (interrupts_ & ending) == 0;
    const Holder* sender = nullptr;
    acting_ = nullptr;
    if (woken_.empty() && !is_due(Phase::message)) {
        interrupts_ &= ~urgent;
    }
    hurry_ = interrupts_ == 0 ? longest_hurry : 0;
    if (going && !woken_.empty() && !is_due(Phase::profile)) {
        refresh_watch(woken_);
    } else if (going && flow_.any_marked() && (interrupts_ & urgent) == 0) {
        sender = flow_.poll_next();
    } else if (going && !agenda_.empty()) {
        fire_due();
    } else if (!woken_observers_.empty()) {
        refresh_watch(woken_observers_);
    } else {
        crowded_ = false;
        return false;
    }
    if (guard != nullptr) {
        guard->count(acting_, sender);
    }
    return true;
}

void Run::settle() {
    for (int steps = 0; steps < LoopGuard::unwatched_steps; ++steps) {
        if (crowded_) {
            if (!settle_one(nullptr)) {
                return;
            }
        } else if (flow_.any_marked()) {
            hurry_ = longest_hurry;
            flow_.poll_next();
        } else {
            return;
        }
    }
    interrupts_ |= counting;
    LoopGuard guard(*this);
    while (settle_one(&guard)) {
    }
    interrupts_ &= ~counting;
}

bool Run::only_background_is_left() const {
    return !events_.has_foreground() && std::ranges::none_of(ordered_, &Element::expects_more) &&
           (items_.alive() == 0 || std::ranges::none_of(flow_.holders(), may_await_background));
}

/// With no `until`, events that recur for ever keep the run going only while something may be waiting for them.
bool Run::background_is_needed() {
    constexpr uint64_t most_idle_instants = 100'000;
    const uint64_t progress = 2 * items_.made() - items_.alive();
    const bool busy = events_.has_foreground();
    if (std::exchange(last_progress_, progress) != progress || busy) {
        idle_instants_ = 0;
    }
    if (busy) {
        return true;
    }
    if (only_background_is_left()) {
        return false;
    }
    if (++idle_instants_ > most_idle_instants) {
        flow_.check_final_deadlock();
        finish();  // A service may know the cause.
        RunError error("the run never ends: only repeating events are left, and they set nothing in motion",
                       "give run.until or run.stop_when, or look for a valve that never opens");
        if (const auto restless = std::ranges::find_if(ordered_, &Element::expects_more); restless != ordered_.end()) {
            error.elements.emplace_back((*restless)->name());
        }
        throw error;
    }
    return true;
}

/// Gives false if the run is over instead.
bool Run::begin_crowded_instant(Tick time) {
    if (settings_.until == never && events_.top().timer->background && !background_is_needed()) {
        return false;
    }
    now_ = time;
    for (; events_.next_is_at(time); events_.pop()) {
        if (const EventList::Event event = events_.top(); event.live()) {
            put_on_agenda(*event.timer);
        }
    }
    return true;
}

/// Gives whether that has left no outlet marked.
bool Run::move_directly() {
    while (may_hurry() && flow_.move_alone()) {
        if (!flow_.any_marked()) {
            return true;
        }
    }
    return false;
}

/// The usual case: one event at a time, after which one outlet at most has an item to send. It gives the instants left
/// as soon as anything else turns up, perhaps in the middle of one.
template <bool Large>
uint64_t Run::run_lone_events(Tick limit, uint64_t instants) {
    for (;;) {
        const EventList::Event event = events_.peek();
        if (event.time > limit || !event.live() || event.timer->background || events_.top_is_tied()) [[unlikely]] {
            return instants;
        }
        if constexpr (Large) {
            prefetch_upcoming();
        }
        events_.pop();
        Timer& timer = *event.timer;
        now_ = event.time;
        timer.state = Timer::State::idle;
        hurry_ = longest_hurry;
        acting_ = timer.owner;
        timer.owner->on_timer(timer);
        if (flow_.any_marked() && !move_directly()) [[unlikely]] {
            return instants - 1;
        }
        if (--instants == 0 || crowded_) [[unlikely]] {
            return instants;
        }
    }
}

void Run::run_events(Tick limit, uint64_t& instants) {
    for (settle(); (interrupts_ & ending) == 0 && instants != 0; settle()) {
        const EventList::Event event = events_.top();
        if (event.time > limit) {
            return;
        }
        if (!event.live()) {
            events_.pop();
        } else if (!event.timer->background && !events_.top_is_tied()) {
            instants = prefetch_spacing_ != 0 ? run_lone_events<true>(limit, instants)
                                              : run_lone_events<false>(limit, instants);
        } else if (begin_crowded_instant(event.time)) {
            --instants;
        } else {
            end();
        }
    }
}

/// A pipeline: each stage reads what the one before asked for, some events earlier.
void Run::prefetch_upcoming() const {
    const ptrdiff_t spacing = prefetch_spacing_;
    ptrdiff_t distance = (prefetch_stages_ + 2) * spacing + 1;
    if (const Timer* timer = events_.upcoming(distance)) {
        prefetch_lines<2>(timer);
    }
    if (const Timer* timer = events_.upcoming(distance -= spacing)) {
        prefetch_lines<7>(timer->owner);
    }
    for (int stage = 0; stage < prefetch_stages_; ++stage) {
        if (const Timer* timer = events_.upcoming(distance -= spacing)) {
            timer->owner->prefetch(*timer, stage);
        }
    }
}

Tick Run::next_time() {
    if (crowded_ || flow_.any_marked()) {
        return now_;
    }
    while (events_.top().time != never && !events_.top().live()) {
        events_.pop();
    }
    return events_.top().time;
}

bool Run::advance(Tick time, uint64_t instants) {
    if (!advance_open(time, instants)) {
        return false;
    }
    try {
        if (now_ == settings_.until && next_time() > now_) {
            finish();
        } else if (std::has_single_bit(++pauses_)) {  // Ever more seldom, since it looks at the whole model.
            std::ranges::for_each(services_, &Service::check_deadlock);
        }
    } catch (RunError& error) {
        over_ = true;
        annotate(error);
        throw;
    }
    return !over_;
}

bool Run::advance_open(Tick time, uint64_t instants) {
    if (over_) {
        return false;
    }
    try {
        const Tick target = std::max(now_, std::min(time, settings_.until));
        if (!warm_ && target >= settings_.warmup && reach(settings_.warmup - 1, instants)) {
            now_ = settings_.warmup;
            clear_statistics();
        }
        if (!over_ && (warm_ || target < settings_.warmup) && reach(target, instants)) {
            now_ = target;
        }
    } catch (RunError& error) {
        over_ = true;
        annotate(error);
        throw;
    }
    return !over_;
}

/// Handles the events up to `time`, and gives whether the clock can go on to it.
bool Run::reach(Tick time, uint64_t& instants) {
    run_events(std::min(time, last_tick), instants);
    const Tick next = (interrupts_ & ending) != 0 ? now_ : next_time();
    const bool open_ended = settings_.until == never;
    const bool dry = next == never || (open_ended && next == too_late && !events_.has_foreground());
    if (dry) {
        flow_.check_final_deadlock();
    }
    // Pausing must not carry the clock past the end that an unbroken run would find.
    if ((interrupts_ & ending) != 0 || (open_ended && (dry || (next > time && only_background_is_left())))) {
        finish();
        return false;
    }
    if (next == too_late && time > last_tick) {
        acting_ = events_.top().timer->owner;
        throw RunError("the clock would pass its limit of 1,000,000,000 time units",
                       "give run.until, or use a longer time_unit");
    }
    return next > time;
}

bool Run::complete(const std::atomic<bool>* cancel) {
    constexpr uint64_t instants_between_looks = 1 << 16;
    while (advance(never, instants_between_looks)) {
        if (cancel != nullptr && cancel->load(std::memory_order_relaxed)) {
            return false;
        }
    }
    return true;
}

}  // namespace sluice
