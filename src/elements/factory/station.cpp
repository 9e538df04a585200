#include "elements/factory/station.h"

#include "elements/factory/changeover.h"
#include "elements/factory/claims.h"
#include "elements/factory/downtime.h"
#include "elements/factory/processors.h"

namespace sluice {
namespace {

constexpr int32_t few_places = 32;

}  // namespace

void Station::reset() {
    Server::reset();
    jobs_.reset(run().arena());
    unfinished_ = running_ = setting_up_ = off_duty_ = 0;
    setups_ = interrupted_ = 0;
    first_off_duty_ = nullptr;
    if (changeover_ != nullptr) {
        changeover_->reset();
    }
    if (Processors* processors = shares_ ? processors_ : one_clock_) {
        processors->reset(fixed_processors_.value_or(0));
    }
    processors_ = shares_ ? processors_ : nullptr;
    shifts_ = 0;
    take_stock();
}

// A job's life.

bool Station::admits(const Item& item, const Link& link) {
    return claims_->doors().admits(const_cast<Item&>(item), link);  // It only adds a note of its claim.
}

[[gnu::flatten]] void Station::on_enter(Item& item) {
    hold(item);
    ++unfinished_;
    StationJob& job = jobs_.take();
    Store<StationJob>::note(item, slot_, &job);
    job.item = &item;
    job.stage = StationJob::Stage::unstarted;
    job.running = false;
    job.claim = needs_ != nullptr ? &claims_->entered_with(*needs_, item) : nullptr;
    check_room();
    if (at_shift_end_ != Interruption::none && unfinished_ > capacity()) [[unlikely]] {
        // It was brought here after the shift had ended.
        first_off_duty_ = off_duty_++ == 0 ? &item : first_off_duty_;
        if (job.claim != nullptr) {
            claims_->release(*job.claim);
        }
    } else if (job.claim != nullptr) {
        claims_->seize(*job.claim);
    } else {
        begin(job);
    }
    if (!job.running) {
        take_stock();
    }
}

void Station::check_room() {
    if (needs_ != nullptr) {
        claims_->doors().check_room(*needs_);
    }
}

[[gnu::flatten]] void Station::on_granted(Claim& claim) { begin(job_of(*claim.item)); }

void Station::begin(StationJob& job) {
    if (job.stage == StationJob::Stage::unstarted) {
        draw_times(job);
    }
    set_going(job);
    take_stock();
}

void Station::draw_times(StationJob& job) {
    run().trace(*this, Moment::started, *job.item);
    const Tick setup = changeover_ != nullptr ? changeover_->begin(job, capacity()) : 0;
    job.work = draw_work(*job.item);
    job.stage = setup != 0 ? StationJob::Stage::setup : StationJob::Stage::work;
    job.length = job.left = setup != 0 ? setup : job.work;
    setups_ += setup != 0 ? 1 : 0;
}

void Station::set_going(StationJob& job) {
    job.running = true;
    ++running_;
    setting_up_ += job.stage == StationJob::Stage::setup ? 1 : 0;
    if (processors_ != nullptr) {
        processors_->add(job);
    } else {
        start_item_timer(*job.item, job.left);
    }
}

void Station::halt(StationJob& job) {
    job.running = false;
    --running_;
    setting_up_ -= job.stage == StationJob::Stage::setup ? 1 : 0;
    if (processors_ != nullptr) {
        processors_->remove(job);
    } else if (job.item->pending()) {
        job.left = run().remaining(*job.item);
        run().cancel(*job.item);
    }
}

[[gnu::flatten]] void Station::on_timer(Timer& timer) {
    StationJob* job = timer.is_item ? &job_of(static_cast<Item&>(timer)) : processors_->on_timer();
    if (job == nullptr) {
        return;
    }
    halt(*job);
    if (job->stage == StationJob::Stage::work) {
        finish(*job);
        return;
    }
    job->stage = StationJob::Stage::work;
    job->length = job->left = job->work;
    begin(*job);
}

void Station::finish(StationJob& job) {
    Item& item = *job.item;
    withdraw(item);
    --unfinished_;
    if (job.claim != nullptr) {
        claims_->doors().note_finished(*job.claim);
        claims_->drop(*job.claim);
    }
    if (changeover_ != nullptr) {
        changeover_->end(job);
    }
    jobs_.give_back(job);
    shifts_ -= shifts_ != 0 ? 1 : 0;
    if (off_duty_ != 0) {
        follow_shifts();
    }
    take_stock();
    if (needs_ != nullptr && run().flow().any_marked()) {
        offer(item, outlet());  // The units that it has returned may let an item further downstream move first.
    } else {
        pass(item);
    }
}

void Station::on_exit(Item& /*item*/) {
    show_state();
    if (needs_ != nullptr) {
        claims_->doors().on_room(*needs_);
    }
}

// Interruptions.

void Station::interrupt(StationJob& job, Interruption rule) {
    if (job.running) {
        halt(job);
        ++interrupted_;
        job.left = rule == Interruption::restart ? job.length : job.left;
    }
}

void Station::on_interrupted(Claim& claim, Interruption rule) {
    interrupt(job_of(*claim.item), rule);
    take_stock();
}

/// The jobs that entered last lose their places first, and get them back last.
void Station::follow_shifts() {
    for (; unfinished_ - off_duty_ > capacity(); ++off_duty_) {
        first_off_duty_ = first_off_duty_ != nullptr ? first_off_duty_->previous : held().last();
        StationJob& job = job_of(*first_off_duty_);
        interrupt(job, at_shift_end_);
        if (job.claim != nullptr) {
            claims_->release(*job.claim);
        }
    }
    for (; off_duty_ != 0 && unfinished_ - off_duty_ < capacity(); --off_duty_) {
        StationJob& job = job_of(*std::exchange(first_off_duty_, first_off_duty_->next));
        if (job.claim != nullptr) {
            claims_->request(*job.claim);
        } else {
            begin(job);
        }
    }
}

void Station::on_capacity() {
    if (at_shift_end_ != Interruption::none) {
        follow_shifts();
    }
    take_stock();
    check_room();
}

/// With a processor for every job, a stop shifts one timer instead of one for each place.
void Station::change_to_one_clock() {
    processors_ = one_clock_;
    for (Item& item : held()) {
        if (!item.awaits_carrier() && job_of(item).running) {
            job_of(item).left = item.pending() ? run().remaining(item) : never;
            run().cancel(item);
            processors_->add(job_of(item));
        }
    }
}

void Station::on_stop() {
    shifts_ += running_;
    if (processors_ == nullptr && one_clock_ != nullptr && running_ > few_places && shifts_ > int64_t{4} * running_) {
        change_to_one_clock();
    }
    Server::on_stop();
    take_stock();
    check_room();
}

void Station::on_resume() {
    Server::on_resume();
    take_stock();
}

void Station::each_timer(const std::function<void(Timer&)>& visit) {
    if (processors_ != nullptr) {
        Element::each_timer(visit);  // NOLINT(bugprone-parent-virtual-call): the items' own timers are idle
    } else {
        Server::each_timer(visit);
    }
}

// Statistics.

void Station::take_stock() {
    const int32_t on_duty = shares_ ? processors_->count() : std::max(capacity(), running_);
    const int32_t working = std::min(running_, on_duty);
    set_load(working, on_duty == unlimited ? std::numeric_limits<double>::infinity() : on_duty);
    if (downtime_ != nullptr) {
        downtime_->set_busy(working != 0);
    }
    show_state();
    changed();
}

void Station::show_state() {
    if (working() != 0) {
        set_state(running_ != setting_up_ ? State::busy : setup_state_);
    } else if (unfinished_ != 0) {
        set_state(unfinished_ == off_duty_ + running_ ? State::off_shift : waiting_state_);
    } else {
        show_plain_state();
    }
}

void Station::figures(Figures& figures) {
    Server::figures(figures);
    if (has_families_) {
        // Until it is set up for anything, it reads as empty text, which equals no family.
        const double nothing = run().values().text("");
        const auto read = [this, nothing] {
            return kind_of(changeover_->latest()) == ValueKind::unset ? nothing : changeover_->latest();
        };
        figures.add("set_up_for", read, true);
    }
}

void Station::clear_statistics() {
    Server::clear_statistics();
    setups_ = interrupted_ = 0;
}

void Station::report(Results& results) {
    Server::report(results);
    if (changeover_ != nullptr) {
        results.add("setups", static_cast<double>(setups_));
    }
    if (needs_ != nullptr || at_shift_end_ != Interruption::none) {
        results.add("interrupted", static_cast<double>(interrupted_));
    }
    if (downtime_ != nullptr) {
        downtime_->report(results);
    }
}

void Station::save(Archive& archive) {
    Server::save(archive);
    archive.within("unfinished", unfinished_, 0, content());
    archive.within("running", running_, 0, content());
    archive.within("setting_up", setting_up_, 0, content());
    archive.within("off_duty", off_duty_, 0, content());
    archive("first_off_duty", first_off_duty_);
    archive.counter("setups", setups_);
    archive.counter("interrupted", interrupted_);
    if (changeover_ != nullptr) {
        archive("changeover", *changeover_);
    }
    bool on_one_clock = processors_ != nullptr && !shares_;
    archive("on_one_clock", on_one_clock);
    archive.counter("shifts", shifts_);
    archive.require(!on_one_clock || one_clock_ != nullptr, "a server had breakdowns when it was saved");
    processors_ = on_one_clock ? one_clock_ : processors_;
    if (processors_ != nullptr) {
        archive("processors", *processors_);
    }
    jobs_.save(archive, "jobs", [&](StationJob& job) { save_job(archive, job); });
    archive.afterwards(
        [this, &archive] { archive.require(jobs_are_sound(), "a server's work does not match its items"); });
    if (archive.loading() && shares_ && fixed_processors_ && *fixed_processors_ != processors_->count()) {
        processors_->set_count(*fixed_processors_);
        take_stock();
    }
}

bool Station::has_work_for(const Claim& claim) const {
    const StationJob* job = jobs_.find(*claim.item, slot_);
    return job != nullptr && job->claim == &claim;
}

bool Station::is_sound(const StationJob& job) const {
    const Claim* claim = job.claim;
    if (job.stage > StationJob::Stage::work || (job.running && job.stage == StationJob::Stage::unstarted) ||
        (job.item->pending() && (!job.running || processors_ != nullptr)) ||
        (claim != nullptr) != (needs_ != nullptr)) {
        return false;
    }
    return claim == nullptr || (claim->in_use && claim->item == job.item && claim->needs == needs_ &&
                                claim->door == nullptr && claim->status != Claim::Status::kept &&
                                job.running == (claim->status == Claim::Status::granted && claim->awaited == 0));
}

bool Station::jobs_are_sound() {
    int32_t unfinished = 0;
    int32_t off_duty = 0;
    int32_t running = 0;
    bool sound = true;
    each_item([&](const Item& item) {
        if (item.list != Item::held || item.awaits_carrier()) {
            sound = sound && !item.pending();
            return;
        }
        const StationJob* job = jobs_.find(item, slot_);
        off_duty += off_duty != 0 || &item == first_off_duty_ ? 1 : 0;
        sound = sound && job != nullptr && job->item == &item && is_sound(*job) && (off_duty == 0 || !job->running);
        running += sound && job->running ? 1 : 0;
        ++unfinished;
    });
    int32_t jobs = 0;
    jobs_.each([&](const StationJob& /*job*/) { ++jobs; });
    return sound && jobs == unfinished && unfinished == unfinished_ && off_duty == off_duty_ && running == running_ &&
           (off_duty != 0 || first_off_duty_ == nullptr) && (processors_ == nullptr || processors_->is_sound());
}

void Station::save_job(Archive& archive, StationJob& job) {
    archive("item", job.item);
    archive("stage", job.stage);
    archive("running", job.running);
    archive.ticks("length", job.length);
    archive.ticks("left", job.left);
    archive.ticks("work", job.work);
    archive("family", job.family);
    if (claims_ != nullptr) {
        claims_->save_reference(archive, "claim", job.claim);
    }
    if (processors_ != nullptr && job.running) {
        archive.ticks("finish", job.finish);
        archive.within("fraction", job.fraction, 0, 1);
        archive("turn", job.turn);
        archive("served", job.served);
        if (archive.loading()) {
            processors_->restore(job);
        }
    }
}

}  // namespace sluice
