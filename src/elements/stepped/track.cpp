#include "elements/stepped/track.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "elements/stepped/network.h"
#include "elements/stepped/record_link.h"

namespace sluice {
namespace {

/// `wind.u[2][0]` and so on, in the order of a record.
std::vector<std::string> labels_of(const std::string& port, const RecordFormat& format) {
    std::vector<std::string> labels;
    for (size_t slot = 0; slot < format.width(); ++slot) {
        std::string indices;
        size_t rest = slot;
        for (size_t axis = format.shape.size(); axis-- > 0; rest /= format.shape[axis]) {
            indices.insert(0, fmt::format("[{}]", rest % format.shape[axis]));
        }
        labels.push_back(port + (format.fields.empty() ? "" : "." + format.fields[rest]) + indices);
    }
    return labels;
}

}  // namespace

size_t RecordFormat::cells() const { return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies()); }

Output::Output(Stepped& element, RecordFormat its_format) : format(std::move(its_format)) {
    element.runner().add(*this);
}

void Output::send(double value) { track_->send(track_->owner.stamp(), value); }
void Output::send(std::span<const double> values) { track_->send(track_->owner.stamp(), values); }

void Output::send_batch(std::span<const double> values) {
    Track& track = *track_;
    const Tick step = track.owner.step;
    Tick stamp = track.owner.stamp();
    for (const double value : values) {
        track.send(stamp, value);
        stamp += step;
    }
}

void Output::send_at(Tick stamp, std::span<const double> values) {
    if (habit != Habit::any_stamp) {
        throw RunError(fmt::format("{} chooses a stamp, but has not said that it would", track_->name()),
                       "set the output's habit to any_stamp");
    }
    track_->send(stamp, values);
}

bool Output::used() const { return track_->watched || !track_->links.empty(); }

Track::Track(Runner& its_owner, Output& its_output) : owner(its_owner), output(its_output) {}
Track::~Track() = default;

std::string_view Track::port() const { return owner.port_name(*this); }
std::string Track::name() const { return fmt::format("{}.{}", owner.element.name(), port()); }

void Track::settle() {
    RecordFormat& format = output.format;
    format.kind = format.kind.value_or(RecordKind::instant);
    records.set_width(format.width());
    final_.set_width(format.width());
    plain_ = format.width() == 1 && !revises();
    if (recording == nullptr && output.habit == Output::Habit::every_step) {
        last_span = owner.step;
    }
    if (watched) {
        labels_ = labels_of(name(), format);
    }
    if (revises()) {
        script_link();  // A later one would have missed part of the journal.
    }
}

RecordLink& Track::script_link() {
    if (!script_link_) {
        script_link_ = std::make_unique<RecordLink>(*this);
    }
    return *script_link_;
}

void Track::reset() {
    shown_through_ = -1;
    journal_start = 0;
    journal_stamps.clear();
    final_.clear();
    if (script_link_) {
        script_link_->reset();
    }
    if (recording != nullptr) {
        return;
    }
    records.clear();
    if (output.initial.empty()) {
        return;
    }
    records.append(revises() ? -1 : 0, output.initial);
    if (revises()) {
        journal_stamps.push_back(0);
        final_.append(0, output.initial);
    }
}

void Track::send(Tick stamp, std::span<const double> values) {
    if (values.size() != records.width()) {
        throw RunError(fmt::format("a record of {} has {} numbers, not {}", name(), records.width(), values.size()));
    }
    if (records.size() == records.capacity()) {
        make_room();
    }
    if (!revises()) {
        records.put(stamp, values);
        return;
    }
    records.append(owner.clock, values);
    journal_stamps.push_back(stamp);
    if (watched && owner.clock <= owner.last_step) {
        final_.put(stamp, values);
    }
}

void Track::make_room() {
    size_t count = records.size();
    if (revises()) {
        for (RecordLink* link : links) {
            count = std::min(count, link->replay_the_certain() - journal_start);
        }
        journal_stamps.erase(journal_stamps.begin(), journal_stamps.begin() + static_cast<ptrdiff_t>(count));
        journal_start += count;
    } else {
        Tick earliest = owner.earliest_script_read();
        if (watched && owner.element.run().recording()) {
            earliest = std::min(earliest, shown_through_);
        }
        for (const RecordLink* link : links) {
            earliest = std::min(earliest, link->earliest_need());
        }
        count = std::max<size_t>(records.count_through(earliest, count), 1) - 1;
        for (RecordLink* link : links) {
            link->note_dropped(count);
        }
    }
    records.drop(count);
}

Tick Track::next_stamp() { return script_link_ ? script_link_->stamp_after(owner.element.now()) : never; }

void Track::show(const Records& shown, size_t index) {
    for (size_t slot = 0; slot < labels_.size() && shown.stamp(index) >= 0; ++slot) {
        owner.element.run().record(labels_[slot], shown.stamp(index), shown.values(index)[slot]);
    }
}

Tick Track::show_through(Tick time) {
    // What may be revised is only final at the end.
    if (!watched || revises()) {
        return never;
    }
    if (!owner.element.run().recording()) {
        shown_through_ = std::max(shown_through_, time);
        return never;
    }
    size_t index = records.count_through(shown_through_, 0);
    for (; index < records.size() && records.stamp(index) <= time; ++index) {
        show(records, index);
        shown_through_ = records.stamp(index);
    }
    return recording != nullptr && index < records.size() ? records.stamp(index) : never;
}

void Track::show_final() {
    const Tick now = owner.element.now();
    show_through(now);
    for (size_t index = 0; watched && index < final_.size() && final_.stamp(index) <= now; ++index) {
        show(final_, index);
    }
}

void Track::save(Archive& archive) {
    Tick shown = owner.element.run().recording() ? shown_through_ : owner.settled_through();
    archive("shown_through", shown);
    if (archive.loading()) {
        shown_through_ = shown;
    }
    if (recording == nullptr) {
        archive("records", records);
    }
    if (revises()) {
        archive("journal_stamps", journal_stamps);
        archive("journal_start", journal_start);
        archive("final", final_);
        archive("script_link", *script_link_);
        archive.require(journal_stamps.size() == records.size() && std::ranges::all_of(journal_stamps, is_stamp),
                        "a journal of records is damaged");
    }
}

}  // namespace sluice
