// Stops and resumes, and the time that an element spends in each state.
#include <sluice/element.h>

#include <fmt/format.h>

#include <algorithm>

#include "kernel/blame.h"
#include "kernel/element_extras.h"

namespace sluice {

State Element::counted_state() const { return stopped_ ? extras_->stops.back().reason : state_; }

State Element::state() const { return stopped_ ? counted_state() : activity(); }

Tick& Element::clock_of(State state) {
    const auto index = static_cast<size_t>(state);
    if (index < time_in_.size()) {
        return time_in_[index];
    }
    std::vector<Tick>& further = extras().time_in;
    further.resize(std::max(further.size(), index + 1));
    return further[index];
}

void Element::close_state() { clock_of(counted_state()) += now(); }

void Element::open_state() { clock_of(counted_state()) -= now(); }

void Element::set_special_state(State state) {
    close_state();
    const bool differs = std::exchange(state_, state) != state;
    open_state();
    special_state_ = stopped_ || watched_ || state > State::blocked;
    if (differs) {
        changed();
    }
}

Tick Element::time_in(State which) const {
    const auto index = static_cast<size_t>(which);
    const Tick open = which == counted_state() ? now() : 0;
    if (index < time_in_.size()) {
        return time_in_[index] + open;
    }
    return (extras_ != nullptr && index < extras_->time_in.size() ? extras_->time_in[index] : 0) + open;
}

void Element::report_states(Results& results) const {
    const auto share = [&](State state) {
        return static_cast<double>(time_in(state)) / static_cast<double>(run_->observed());
    };
    results.add("state.busy", share(State::busy));
    results.add("state.idle", share(State::idle));
    results.add("state.blocked", share(State::blocked));
    for (auto index = static_cast<size_t>(State::off_shift); index < run_->state_count(); ++index) {
        const auto state = static_cast<State>(index);
        if (time_in(state) != 0 || state == State::breakdown ||
            (extras_ != nullptr && std::ranges::count(extras_->expected_states, state) != 0)) {
            results.add(fmt::format("state.{}", run_->state_name(state)), share(state), Results::Absent::zero);
        }
    }
}

void Element::clear_statistics() {
    time_in_ = {};
    if (extras_ != nullptr) {
        extras_->time_in.clear();
    }
    open_state();
}

void Element::expect_state(State state) {
    if (std::ranges::count(extras().expected_states, state) == 0) {
        extras().expected_states.push_back(state);
    }
}

void Element::expect_stop(State reason, StopCause cause) {
    extras().may_stop = true;
    extras().script_may_stop |= cause == StopCause::script;
    expect_state(reason);
}

bool Element::may_stop() const { return run_->any_may_stop() || (extras_ != nullptr && extras_->may_stop); }

bool Element::may_stop_for_good() const {
    return run_->any_may_stop() || (extras_ != nullptr && extras_->script_may_stop);
}

void Element::stop(State reason, StopCause cause) {
    if (extras().stops.size() >= run_->settings().max_items) [[unlikely]] {
        throw RunError(fmt::format("'{}' has {} stops in force at once", name(), extras_->stops.size()),
                       "each stop() needs its own resume()");
    }
    close_state();
    extras().stops.push_back({reason, cause});
    const bool was_running = !stopped_;
    stopped_ = special_state_ = true;
    open_state();
    if (was_running) {
        extras_->stopped_at = now();
        on_stop();
    }
    after_stop_or_resume(extras_->on_stop, reason);
}

void Element::resume(std::optional<State> reason, StopCause cause) {
    std::vector<Extras::Stop>& stops = extras().stops;
    const auto match = std::find_if(stops.rbegin(), stops.rend(), [&](const Extras::Stop& each) {
        return each.cause == cause && each.reason == reason.value_or(each.reason);
    });
    if (stops.empty()) {
        fail_at(*this, fmt::format("'{}' is resumed, but it is not stopped", name()),
                "each resume must match an earlier stop");
    }
    if (match == stops.rend()) {
        const std::string from = reason ? fmt::format(" from \"{}\"", run_->state_name(*reason)) : "";
        fail_at(*this,
                fmt::format("'{}' is resumed{}, but it is stopped for \"{}\"", name(), from, run_->state_name(state())),
                stops.back().cause == cause ? "each resume must match an earlier stop"
                                            : "breakdowns and planned stops end by themselves");
    }
    const State ended = match->reason;
    close_state();
    stops.erase(std::next(match).base());
    stopped_ = !stops.empty();
    open_state();
    if (!stopped_) {
        extras_->stood += now() - extras_->stopped_at;
        set_special_state(state_);
        on_resume();
    }
    after_stop_or_resume(extras_->on_resume, ended);
}

void Element::after_stop_or_resume(const Expr& hook, State reason) {
    changed();
    if (extras_->listener != nullptr) {
        extras_->listener->on_stops_changed();
    }
    if (hook) {
        run_hook(hook, run_->state_text(reason));
    }
}

bool Element::stopped_from_outside() const {
    return stopped_ &&
           std::ranges::any_of(extras_->stops, [](const Extras::Stop& each) { return each.cause != StopCause::fault; });
}

void Element::listen_to_stops(StopListener& listener) { extras().listener = &listener; }

Tick Element::time_stood() const {
    return extras_ == nullptr ? 0 : extras_->stood + (stopped_ ? now() - extras_->stopped_at : 0);
}

void Element::on_stop() {
    each_timer([this](Timer& timer) { run_->suspend(timer); });
}

void Element::on_resume() {
    each_timer([this](Timer& timer) { run_->unsuspend(timer); });
}

/// States are saved by name, since their numbers depend on the order in which they were met.
void Element::save_states(Archive& archive) {
    const auto save_state = [&](std::string_view name, State& state) {
        std::string text(run_->state_name(state));
        archive(name, text);
        state = run_->state(text);
    };
    std::vector<std::pair<State, Tick>> times;
    for (size_t index = 0; index < run_->state_count() && !archive.loading(); ++index) {
        if (const Tick time = time_in(static_cast<State>(index)); time != 0) {
            times.emplace_back(static_cast<State>(index), time);
        }
    }
    Extras none;
    Extras& saved = extras_ != nullptr ? *extras_ : none;
    save_state("state", state_);
    archive.sequence("time_in", times, [&](auto& entry) {
        save_state("state", entry.first);
        archive.within("time", entry.second, 0, now());
    });
    archive.sequence("stops", saved.stops, [&](Extras::Stop& stop) {
        save_state("reason", stop.reason);
        archive("cause", stop.cause);
    });
    archive.within("stopped_at", saved.stopped_at, 0, now());
    archive.within("stood", saved.stood, 0, now());
    if (!archive.loading()) {
        return;
    }
    if (!none.stops.empty() || none.stood != 0) {
        extras() = none;
    }
    stopped_ = !saved.stops.empty();
    special_state_ = true;
    Element::clear_statistics();
    for (const auto& [state, time] : times) {
        clock_of(state) += time;
    }
}

}  // namespace sluice
