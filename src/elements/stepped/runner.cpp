#include "elements/stepped/runner.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "elements/stepped/network.h"
#include "elements/stepped/units.h"

namespace sluice {
namespace {

/// Links beyond the declared ports belong to the last.
std::string_view record_port(const Stepped& element, Direction direction, ptrdiff_t index) {
    std::string_view name;
    for (const PortSpec& port : element.ports()) {
        if (port.carries == Carries::records && port.direction == direction && index-- >= 0) {
            name = port.name;
        }
    }
    return name;
}

}  // namespace

std::string time_text(Tick time) { return plain_decimal(to_units(time)); }

std::string with_place(const Diagnostic& diagnostic) {
    return diagnostic.place.line == 0
               ? diagnostic.message
               : fmt::format("{}:{}: {}", diagnostic.file, diagnostic.place.line, diagnostic.message);
}

void Runner::add(Output& output) { output.track_ = tracks.emplace_back(std::make_unique<Track>(*this, output)).get(); }

std::string_view Runner::port_name(const Input& input) const {
    return record_port(element, Direction::input, std::ranges::find(inputs, &input) - inputs.begin());
}

std::string_view Runner::port_name(const Track& track) const {
    const auto found = std::ranges::find(tracks, &track, &std::unique_ptr<Track>::get);
    return record_port(element, Direction::output, found - tracks.begin());
}

bool Runner::covers_intervals() const {
    const auto looks_forward = [](const Input* input) {
        return input->connected() && input->format.covers_interval() && input->ahead >= 0;
    };
    return std::ranges::any_of(inputs, looks_forward) ||
           std::ranges::any_of(tracks, [](const auto& track) { return track->output.format.covers_interval(); });
}

bool Runner::settle(Diagnostics& diagnostics) {
    const size_t errors = diagnostics.error_count();
    const auto tidy = [&](RecordFormat& format, Tick interval) {
        if (format.kind == RecordKind::total) {
            format.unit = unit_of_totals(format.unit, seconds(interval));
        }
    };
    element.adapt();
    for (RecordLink* link : links) {
        Input& input = link->input();
        tidy(input.format, input.window != 0 ? input.window : step);
        link->bind(diagnostics);
        leader = &input == leading_input ? link : leader;
    }
    if (diagnostics.error_count() != errors) {
        return false;
    }
    element.settle();
    for (const auto& track : tracks) {
        tidy(track->output.format, step);
        track->settle();
    }
    lead = forecasts ? step : 0;
    reach = covers_intervals() ? step : 0;
    last_step = std::min(element.run().settings().until, last_tick) - reach;
    return diagnostics.error_count() == errors;
}

void Runner::reset() {
    clock = step != 0 || leader != nullptr ? 0 : never;
    stepping = beyond_the_end = halted = dead = false;
    wait = {};
    stuck_in = 0;
    search_depth = 0;
    halted_at_ = next_news_ = 0;
    behind_at_ = never;
    kept.reset();
    std::ranges::for_each(links, &RecordLink::reset);
    std::ranges::for_each(tracks, &Track::reset);
    if (held_) {
        held_->clear();
    }
}

void Runner::save(Archive& archive) {
    archive("clock", clock);
    archive("halted", halted);
    archive("halted_at", halted_at_);
    const bool on_the_clock = clock >= 0 && clock <= too_late;
    archive.require(clock == never ? step == 0 : on_the_clock && (step != 0 || leader != nullptr), "a clock is wrong");
    archive.require(halted_at_ >= 0 && halted_at_ <= element.now(), "the time of a stop is wrong");
    kept.save(archive);
    for (size_t index = 0; index < links.size(); ++index) {
        archive.enter("link", index);
        links[index]->save(archive);
        archive.leave();
    }
    archive.enter("outputs", 0);
    for (const auto& track : tracks) {
        archive(track->port(), *track);
    }
    archive.leave();
    if (keeps_records) {
        archive.sequence("held_records", held_records(), [&](HeldRecord& held) {
            std::string tally = held.tally != nullptr ? held.tally->name : "";
            archive("tally", tally);
            held.tally = &element.run().tally(tally);
            archive("time", held.time);
            archive.require(is_stamp(held.time) && held.time >= 0, "the time of an observation is wrong");
            archive("value", held.value);
            archive("key", held.key);
        });
    }
}

void Runner::halt() {
    if (iteration != nullptr) {
        throw RunError(fmt::format("'{}' is in an iterated loop, so it cannot be stopped alone", element.name()),
                       "close the loop with timing: forecast instead");
    }
    network->before_a_change();
    halted = true;
    halted_at_ = element.now();
    network->wake();
}

void Runner::go_on() {
    network->before_a_change();
    halted = false;
    clock = after(clock, element.now() - halted_at_);
    network->wake();
}

double Runner::seconds(Tick ticks) const {
    return static_cast<double>(ticks) * static_cast<double>(element.run().settings().seconds_per_unit) / ticks_per_unit;
}

Tick Runner::settled_through() const { return paced ? std::min(element.now(), last_step) : element.now() - reach; }

Tick Runner::earliest_script_read() const {
    return std::min({element.now() - reach, clock, network->slowest_paced_clock()});
}

bool Runner::worth_waiting_for() const {
    // A step that reads an output downstream of itself gets one made without its own records.
    return can_ever_step() && !halted && !(stepping && network->serving_a_script());
}

Wait Runner::run_through(Tick through) {
    if (halted && clock <= through) {
        return {Wait::For::resume};
    }
    return iteration != nullptr ? iteration->run_through(through) : blaming([&] { return make_steps(through); });
}

Wait Runner::make_steps(Tick through) {
    const Tick settled = settled_through();
    while (clock <= through) {
        if (paced && (halted || (clock > element.now() && !network->finishing()))) [[unlikely]] {
            return {halted ? Wait::For::resume : Wait::For::event_clock};
        }
        if (takes_batches && make_batch(std::min(through, settled))) {
            continue;
        }
        if (leader != nullptr) {
            bool found = false;
            if (const Wait lack = follow_leader(through, found); !found) {
                return lack;
            }
        }
        for (RecordLink* link : links) {
            if (const Wait lack = link->fetch(clock)) [[unlikely]] {
                return lack;
            }
        }
        stepping = true;
        if (!element.ready()) [[unlikely]] {
            stepping = false;
            return {Wait::For::ready};
        }
        if (clock > settled) [[unlikely]] {
            mark_ahead();
        }
        if (paced) [[unlikely]] {
            make_paced_step();
        } else {
            element.step();
        }
        stepping = false;
        clock = after(clock, leader != nullptr ? 1 : step);
    }
    return {};
}

/// False if the records that it would need are not simply there.
bool Runner::make_batch(Tick through) {
    const Tick warmup = element.run().settings().warmup;
    const Tick last = clock < warmup ? std::min(through, warmup - 1) : through;
    if (paced || last - clock < step) {
        return false;
    }
    size_t count = std::min(static_cast<size_t>((last - clock) / step) + 1, Stepped::longest_batch);
    for (RecordLink* link : links) {
        count = link->fetch_batch(clock, step, count);
    }
    if (count == 0) {
        return false;
    }
    element.step_batch(count);
    for (RecordLink* link : links) {
        link->note_read(count);
    }
    clock = after(clock, static_cast<Tick>(count) * step);
    return true;
}

/// Sets the clock to the leader's next stamp, if that record is over by `through`.
Wait Runner::follow_leader(Tick through, bool& found) {
    RecordLink::Interval next;
    const bool whole = leader->window() != 0;
    const Wait lack = leader->find_record(clock, through, whole, next);
    for (size_t index = 0; !whole && index < links.size(); ++index) {
        next.to = std::max(next.to, after(next.from, links[index]->window()));
    }
    found = next.to <= through;
    if (found) {
        clock = next.from;
        for (size_t index = 0; whole && index < links.size(); ++index) {
            links[index]->set_window(next.to - next.from);
        }
    } else if (const Records& all = leader->track.records;
               leader->track.recording != nullptr && all.last_stamp() < clock) {
        clock = never;  // Its other links need keep nothing more.
    }
    return lack;
}

void Runner::mark_ahead() { kept.mark(paced ? never : after(clock, reach), element.now()); }

void Runner::make_paced_step() {
    beyond_the_end = clock > settled_through();
    const bool outermost = beyond_the_end && network->enter_the_beyond();
    element.step();
    if (outermost) {
        network->leave_the_beyond();
    }
    beyond_the_end = false;
    network->note_change();
}

void Runner::blame(RunError& error) {
    stepping = false;
    error.time = error.time.value_or(to_units(clock));
    if (error.elements.empty()) {
        error.elements.emplace_back(element.name());
    }
}

std::deque<Runner::HeldRecord>& Runner::held_records() {
    if (!held_) {
        held_ = std::make_unique<std::deque<HeldRecord>>();
    }
    return *held_;
}

bool Runner::punctual() const {
    const auto shown = [](const auto& track) { return track->watched && !track->revises(); };
    return paced || keeps_records || element.watched() ||
           (element.run().recording() && std::ranges::any_of(tracks, shown));
}

void Runner::release_records() {
    Run& run = element.run();
    for (; !held_->empty() && held_->front().time <= run.now() - reach; held_->pop_front()) {
        const HeldRecord& held = held_->front();
        if (held.time >= run.observed_since()) {
            held.tally->all.add(held.value);
            if (kind_of(held.key) != ValueKind::unset) {
                held.tally->parts.add(held.key, held.value);
            }
        }
        run.record(held.tally->name, held.time, held.value);
    }
}

void Runner::tell_watchers(Tick next_step) {
    const Tick now = element.now();
    if (now >= next_news_ || (behind_at_ != never && behind_at_ != clock)) {
        element.changed();
    }
    behind_at_ = clock <= settled_through() ? clock : never;
    next_news_ = next_step;
    for (const auto& track : tracks) {
        next_news_ = std::min(next_news_, track->next_stamp());
    }
}

Tick Runner::publish() {
    const Tick now = element.now();
    Tick next = never;
    if (step != 0 && !halted) {
        const Tick into_step = ((now - clock) % step + step) % step;
        next = after(now, step - into_step);
    }
    if (element.watched()) {
        tell_watchers(next);
        next = next_news_;
    }
    if (held_) {
        release_records();
        next = held_->empty() ? next : std::min(next, after(held_->front().time, reach));
    }
    for (const auto& track : tracks) {
        next = std::min(next, track->show_through(now - reach));
    }
    return next;
}

}  // namespace sluice
