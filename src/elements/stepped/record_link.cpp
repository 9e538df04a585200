// Reading a link during the run.
#include "elements/stepped/record_link.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "elements/stepped/runner.h"

namespace sluice {
namespace {

double ratio(Tick part, Tick whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

Input::Input(Stepped& element, RecordFormat its_format) : format(std::move(its_format)) { element.runner().add(*this); }

const RecordFormat& Input::provided() const { return link_->track.output.format; }

RecordLink::RecordLink(Track& from) : track(from) {
    track.links.push_back(this);
    replayed_.set_width(track.output.format.width());
}

void RecordLink::reset() {
    cursor_ = replayed_count_ = 0;
    replayed_.clear();
    if (input_ != nullptr) {
        std::ranges::fill(values(), 0);
    }
}

void RecordLink::save(Archive& archive) {
    if (track.revises()) {
        archive("replayed", replayed_);
        archive("replayed_count", replayed_count_);
    }
    if (track.revises() && archive.loading()) {
        archive.afterwards([this, &archive] {
            archive.require(replayed_count_ - track.journal_start <= track.records.size(), "a link is damaged");
        });
    }
}

std::span<double> RecordLink::values() {
    return input_->cells_.empty() ? std::span(&input_->value_, 1) : std::span(input_->cells_);
}

void RecordLink::change_window(Tick window) {
    window_ = window;
    const double seconds = reader->seconds(window);
    factor_ = window_power_ == 0 ? scale_ : (window_power_ > 0 ? scale_ * seconds : scale_ / seconds);
}

size_t RecordLink::fetch_batch(Tick time, Tick step, size_t count) {
    const Records& shared = track.records;
    const size_t at = cursor_;
    Tick stamp = time + ahead_;
    if (!direct_ || (window_ != 0 && window_ != step) || at >= shared.size() || shared.stamp(at) != stamp) {
        return 0;
    }
    input_->batch_.resize(Stepped::longest_batch);
    double* values = input_->batch_.data();
    count = std::min(count, shared.size() - at - 1);
    for (size_t index = 0; index < count; ++index) {
        stamp += step;
        values[index] = shared.scalar(at + index) * factor_ + offset_;
        if (shared.stamp(at + index + 1) != stamp || !(values[index] >= least_)) {
            return index;
        }
    }
    return count;
}

RecordLink::Interval RecordLink::interval_at(Tick time) const {
    const Tick from = std::max<Tick>(time + ahead_, 0);
    return {from, after(from, window_)};
}

Tick RecordLink::last_step_seen(Tick time) const {
    const Runner& provider = track.owner;
    const Tick step = time - (skips_forecast_step || !track.revises() ? provider.lead : 0);
    return time <= provider.element.run().settings().until ? std::min(step, provider.last_step) : step;
}

Wait RecordLink::resample(Tick time) {
    Interval wanted = interval_at(time);
    if (const Wait wait = await(time, wanted)) {
        if (wait.reason != Wait::For::no_data || !input_->takes_gaps) {
            return wait;
        }
        std::ranges::fill(values(), NAN);
        return {};
    }
    if (method_ == Method::hold && window_ == 0 && !track.revises() && track.recording == nullptr) {
        // A step that the end of the run cuts off stays unseen, even if another reader has had it made.
        wanted.from = wanted.to = std::max(last_step_seen(wanted.from) + track.owner.lead, records().stamp(0));
    }
    blend(wanted);
    deliver(wanted);
    return {};
}

Wait RecordLink::await(Tick time, Interval wanted) {
    const Runner& provider = track.owner;
    // Records that are never revised do not depend on which later steps have been made, but step 0 replaces `initial`.
    const Tick seen = last_step_seen(track.revises() ? time : 0);
    if (provider.clock <= seen && provider.worth_waiting_for() && !iterated) {
        return {Wait::For::provider, this, seen};
    }
    replay_through(seen);
    while (!covers(time, wanted)) {
        if (const Tick step = next_in_journal(); step != never) {
            replay_through(step);
        } else if (hopeless(wanted)) {
            return {Wait::For::no_data, this};
        } else {
            const Tick surely = track.revises() ? 0 : wanted.to - 1 - provider.lead;
            return {Wait::For::provider, this, std::max(provider.clock, surely)};
        }
    }
    return {};
}

bool RecordLink::covers(Tick time, Interval wanted) const {
    const Records& all = records();
    if (all.empty() || all.stamp(0) > wanted.from) {
        return false;
    }
    const Tick last = all.last_stamp();
    if (last >= wanted.to) {
        return true;
    }
    if (track.recording != nullptr) {
        return wanted.to - last < track.last_span + (window_ != 0 ? 1 : 0);
    }
    if (method_ == Method::share) {
        return end_of(all.size() - 1) >= wanted.to;
    }
    return method_ == Method::hold && holds_at(time, wanted.to - (window_ != 0 ? 1 : 0));
}

/// Whether the last record is known to hold until `moment`.
bool RecordLink::holds_at(Tick time, Tick moment) const {
    if (iterated || (track.revises() && moment <= time)) {
        return true;
    }
    const Tick step = last_step_seen(moment);
    return (track.owner.clock > step || !track.owner.worth_waiting_for()) && next_in_journal() > step;
}

bool RecordLink::hopeless(Interval wanted) const {
    const Runner& provider = track.owner;
    if (!provider.can_ever_step() || (!track.revises() && !records().empty() && records().stamp(0) > wanted.from)) {
        return true;
    }
    // A provider that never sends must not be run for ever.
    constexpr Tick most_steps_in_vain = 200'000;
    const Tick until = provider.element.run().settings().until;
    const Tick horizon = std::max(wanted.to, until == never ? 0 : until);
    return provider.clock > last_tick || (provider.clock - horizon) / provider.step > most_steps_in_vain;
}

/// Where a total or a mean ends, or its own stamp if that is not known yet.
Tick RecordLink::end_of(size_t index) const {
    const Records& all = records();
    const bool is_last = index + 1 == all.size();
    if (!is_last && (track.recording != nullptr || track.last_span == 0)) {
        return all.stamp(index + 1);
    }
    // An element that sends at every step delivers nothing while it is stopped.
    const Tick span = track.last_span != 0 || track.owner.can_ever_step() ? track.last_span : track.owner.step;
    return std::min(all.stamp(index) + span, is_last ? never : all.stamp(index + 1));
}

void RecordLink::add(size_t index, double toward_next, double weight) {
    const std::span<const double> here = records().values(index);
    const std::span<const double> next = toward_next == 0 ? here : records().values(index + 1);
    for (size_t slot = 0; slot < here.size(); ++slot) {
        const double value = toward_next == 0 ? here[slot] : here[slot] + (next[slot] - here[slot]) * toward_next;
        blended_[slot] += value * weight;
    }
}

/// Works out the provider's record for `wanted`.
void RecordLink::blend(Interval wanted) {
    const Records& all = records();
    const auto toward_next = [&](size_t index, Tick from, Tick to) {
        if (method_ != Method::linear || index + 1 == all.size()) {
            return 0.0;
        }
        const Tick stamp = all.stamp(index);
        return ratio(from - stamp + (to - from) / 2, all.stamp(index + 1) - stamp);
    };
    std::ranges::fill(blended_, 0);
    size_t index = all.count_through(wanted.from, cursor_) - 1;
    if (window_ == 0) {
        add(index, toward_next(index, wanted.from, wanted.from), 1);
        cursor_ = index + 1;
        return;
    }
    const bool amounts = track.output.format.kind == RecordKind::total;
    for (; index < all.size() && all.stamp(index) < wanted.to; ++index) {
        const Tick stamp = all.stamp(index);
        const Tick next = index + 1 < all.size() ? all.stamp(index + 1) : never;
        const Tick end = method_ == Method::share ? end_of(index) : next;
        const Tick from = std::max(stamp, wanted.from);
        if (const Tick to = std::min(end, wanted.to); to > from) {
            add(index, toward_next(index, from, to), ratio(to - from, amounts ? end - stamp : window_));
        }
    }
    cursor_ = index;
}

void RecordLink::deliver(Interval wanted) {
    const std::span<double> result = values();
    if (terms_.empty()) {
        std::ranges::copy(blended_, result.begin());
    } else {
        std::ranges::fill(result, 0);
        for (const Term& term : terms_) {
            result[term.to] += blended_[term.from] * term.weight;
        }
    }
    for (double& value : result) {
        value = value * factor_ + offset_;
        if (std::isnan(value) ? !input_->takes_gaps : value < least_) {
            refuse_value(value, wanted);
        }
    }
}

void RecordLink::refuse_value(double value, Interval wanted) const {
    const Records& all = records();
    for (size_t index = all.count_through(wanted.from, 0) - 1; track.recording && index < all.size(); ++index) {
        if (!(all.scalar(index) >= least_)) {
            const Diagnostic bad = track.recording->bad_record(index, least_, reader_name()).diagnostics().front();
            throw RunError(with_place(bad), bad.hint);
        }
    }
    throw RunError(fmt::format("{} reads {} from {}", reader_name(), value, track.name()),
                   std::isnan(value) ? "look for 0 / 0 upstream" : fmt::format("it must be {} or more", least_));
}

Wait RecordLink::search_record(Tick from, Tick through, bool whole, Interval& found) {
    const Runner& provider = track.owner;
    for (;;) {
        const Records& all = records();
        const size_t index = all.count_through(from - 1, cursor_);
        const bool exists = index < all.size();
        if (exists) {
            const Tick stamp = all.stamp(index);
            const Tick end = whole ? end_of(index) : stamp;
            if (stamp > through || (whole && end == stamp && !provider.can_ever_step())) {
                return {};
            }
            if (!whole || end > stamp) {
                cursor_ = index;
                found = {stamp, end};
                return {};
            }
        }
        const Tick due = std::min(through, provider.settled_through());
        if (const Tick step = next_in_journal(); step <= due) {
            replay_through(step);
        } else if (provider.clock <= due && provider.worth_waiting_for()) {
            return {Wait::For::provider, this, due};
        } else {
            return {};
        }
    }
}

std::span<const double> RecordLink::last_record(Tick time) {
    const Tick seen = last_step_seen(time);
    replay_through(seen);
    const bool cut_off = !track.revises() && track.recording == nullptr;
    cursor_ = records().count_through(cut_off ? std::max<Tick>(seen + track.owner.lead, 0) : time, cursor_);
    return cursor_ == 0 ? std::span<const double>() : records().values(cursor_ - 1);
}

Tick RecordLink::stamp_after(Tick time) {
    if (!track.revises() && track.recording == nullptr) {
        return never;  // Its stamps are its element's steps.
    }
    last_record(time);
    return cursor_ < records().size() ? records().stamp(cursor_) : never;
}

std::string RecordLink::describe_need(Tick time) const {
    const Interval wanted = interval_at(time);
    const bool too_late_a_start = records().empty() || records().stamp(0) > wanted.from;
    if (track.recording != nullptr) {
        const Tick outside = too_late_a_start ? wanted.from : wanted.to;
        return "data that is not there: " +
               with_place(track.recording->out_of_range(outside, reader_name()).diagnostics().front());
    }
    if (too_late_a_start || method_ == Method::hold) {
        return fmt::format("a record of {} stamped {} or earlier", track.name(), time_text(wanted.from));
    }
    return fmt::format("records of {} that reach {}", track.name(), time_text(wanted.to));
}

Tick RecordLink::earliest_need() const {
    if (reader == nullptr) {
        return track.owner.earliest_script_read();
    }
    return reader->can_ever_step() ? reader->clock + ahead_ - (reader->leader != nullptr ? 1 : 0) : never;
}

/// The step that sent the next entry, if that step is complete.
Tick RecordLink::next_in_journal() const {
    const size_t index = replayed_count_ - track.journal_start;
    if (!track.revises() || index >= track.records.size()) {
        return never;
    }
    return track.records.stamp(index) < track.owner.clock ? track.records.stamp(index) : never;
}

void RecordLink::replay_through(Tick step) {
    // The initial record comes before every step.
    while (next_in_journal() <= std::clamp<Tick>(step, -1, last_tick)) {
        if (replayed_.size() == replayed_.capacity()) {
            replayed_.drop(std::max<size_t>(replayed_.count_through(earliest_need(), 0), 1) - 1);
        }
        const size_t index = replayed_count_++ - track.journal_start;
        replayed_.put(track.journal_stamps[index], track.records.values(index));
    }
}

size_t RecordLink::replay_the_certain() {
    replay_through(last_step_seen(reader != nullptr ? reader->clock : earliest_need()));
    return replayed_count_;
}

}  // namespace sluice
