// A system's statistics, and its state for resets and snapshots.
#include "elements/aggregate/system.h"

namespace sluice {
namespace {

/// A strict comparison with 0 is crossed by a hair that no one wants to read.
double without_hair(double value) { return std::abs(value) < 1e-290 ? 0 : value; }

void save_coordinate(Archive& archive, Coordinate& coordinate) {
    archive("value", coordinate.value);
    archive("area", coordinate.area);
    archive("low", coordinate.low);
    archive("high", coordinate.high);
    archive.ticks("since", coordinate.since);
    archive("at_jump", coordinate.at_jump);
    if (!coordinate.moves()) {
        return;
    }
    archive("end_value", coordinate.end_value);
    archive("peak", coordinate.peak);
    Polynomial& path = coordinate.path;
    Polynomial::Turns& turns = coordinate.turns;
    std::vector<double> terms(path.terms.begin(), path.terms.begin() + static_cast<ptrdiff_t>(path.degree) + 1);
    std::vector<double> places(turns.begin(), turns.end());
    archive("path", terms);
    archive("turns", places);
    terms.resize(std::clamp<size_t>(terms.size(), 2, path.terms.size()));
    path.degree = terms.size() - 1;
    turns.count = std::min(places.size(), turns.at.size());
    std::ranges::copy(terms, path.terms.begin());
    std::copy_n(places.begin(), turns.count, turns.at.begin());
}

/// Mixes in the values of the parts of `outline` that cannot be taken apart.
void mix_leaves(const Outline& outline, Tick now, double& sum) {
    if (outline.parts.empty()) {
        const double value = Hoisted(outline)(now);
        sum = 0.75 * sum + (std::isfinite(value) ? value : 1);
    }
    for (const Outline& part : outline.parts) {
        mix_leaves(part, now, sum);
    }
}

}  // namespace

System::Summary System::summary(const Coordinate& coordinate) {
    come_back();
    const Tick now = run_.now();
    const double last = coordinate.moves() ? coordinate.read(now) : coordinate.value;
    Range range{std::min(coordinate.low, last), std::max(coordinate.high, last)};
    double area = coordinate.area;
    if (!coordinate.moves()) {
        area += now != coordinate.since ? last * static_cast<double>(now - coordinate.since) : 0;
        area /= ticks_per_unit;
    } else if (!piece_.pinned) {
        const double length = std::min(piece_.offset(now), piece_.length);
        area += coordinate.path.integral(length);
        coordinate.add_turns(range, observed_from_, length);
    }
    // What rounding adds to the area must not put the mean of a steady value beside that value.
    const double mean =
        run_.observed() > 0 ? std::clamp(area / to_units(run_.observed()), range.low, range.high) : undefined;
    return {without_hair(mean), {without_hair(range.low), without_hair(range.high)}, without_hair(last)};
}

void System::reset() {
    piece_ = {};
    timer_.state = early_timer_.state = Timer::State::idle;
    timer_.background = false;
    ending_ = Ending::step;
    busy_ = just_loaded_ = false;
    outlook_ = Outlook::unknown;
    stalls_ = unattended_ = 0;
    observed_from_ = 0;
    solver_.reset();
    runs_ahead_ = may_run_ahead();
    for (Coordinate* coordinate : coordinates_) {
        coordinate->value = coordinate->at_jump = coordinate->initial;
        coordinate->end_value = coordinate->area = coordinate->peak = 0;
        coordinate->low = unbounded;
        coordinate->high = -unbounded;
        coordinate->since = 0;
        coordinate->path.set_line(0, 0);
        coordinate->turns = {};
    }
    for (Rule* rule : rules_) {
        rule->memory = {};
    }
    for (AggregateBody* member : members_) {
        member->set_frozen(false);
        member->just_loaded = false;
        member->unanchored = true;
        member->last_jump = never;
        member->age = 0;
    }
}

/// The piece goes on, so that a warm-up leaves the path as it would have been.
void System::clear_statistics() {
    come_back();
    catch_up();
    const Tick now = run_.now();
    observed_from_ = piece_.pinned ? 0 : std::min(piece_.offset(now), piece_.length);
    for (Coordinate* coordinate : coordinates_) {
        coordinate->area = coordinate->moves() ? -coordinate->path.integral(observed_from_) : 0;
        coordinate->low = coordinate->high = coordinate->moves() ? coordinate->read(now) : coordinate->value;
        coordinate->since = now;
    }
}

/// Tells whether a snapshot is resumed with other parameters, under which its piece is no longer right.
double System::fingerprint() const {
    double sum = 0;
    for (const Coordinate* coordinate : moving_) {
        coordinate->body->elapsed = coordinate->body->age + 1;
        mix_leaves(coordinate->formula, run_.now(), sum);
    }
    for (const Rule* rule : rules_) {
        mix_leaves(rule->outline(), run_.now(), sum);
    }
    return sum;
}

void System::save(Archive& archive) {
    come_back();
    archive.within("origin", piece_.origin, 0, run_.now());
    archive.ticks("end", piece_.end);
    archive("lag", piece_.lag);
    archive("length", piece_.length);
    archive("pinned", piece_.pinned);
    const bool fits_end =
        piece_.pinned || piece_.end > last_tick || std::abs(piece_.offset(piece_.end) - piece_.length) < 1e-3;
    const bool reaches_now = piece_.pinned || piece_.end >= run_.now() - run_.settings().dt;
    archive.require(reaches_now && std::abs(piece_.lag) < 1e-3 && piece_.length >= 0 && fits_end,
                    "an aggregate's path does not cover the time of the snapshot");
    archive("ending", ending_);
    archive.counter("stalls", stalls_);
    archive.counter("unattended", unattended_);
    archive.within("observed_from", observed_from_, -1, unbounded);
    archive("solver", solver_);
    archive("background", timer_.background);
    archive.field("timer", timer_);
    archive.field("early_timer", early_timer_);
    for (AggregateBody* member : members_) {
        archive.enter(member->element.name(), 1);
        member->set_frozen(member->element.stopped());
        archive("unanchored", member->unanchored);
        archive.ticks("last_jump", member->last_jump);
        archive.within("age", member->age, 0, unbounded);
        member->just_loaded = member->just_loaded || archive.loading();
        for (Coordinate* coordinate : member->coordinates) {
            archive.enter(coordinate->name, 1);
            save_coordinate(archive, *coordinate);
            archive.leave();
        }
        size_t index = 0;
        for (Rule& rule : member->rules) {
            archive.enter("the rule", index++);
            rule.memory.save(archive);
            archive.leave();
        }
        archive.leave();
    }
    if (archive.loading()) {
        archive("fingerprint", saved_fingerprint_);
        just_loaded_ = true;
    } else {
        double present = just_loaded_ ? saved_fingerprint_ : fingerprint();
        archive("fingerprint", present);
    }
}

void System::on_outside_change() {
    if (!std::exchange(just_loaded_, false) || piece_.pinned || fingerprint() != saved_fingerprint_) {
        stop_here();
        wake();
    }
}

}  // namespace sluice
