#include "elements/factory/planned_stop.h"

#include "kernel/blame.h"

namespace sluice {

std::vector<PropertySpec> PlannedStop::fields() {
    using enum PropertySpec::Kind;
    return {
        {"at", duration, "When it first begins; by default, after one interval."},
        {"every", duration, "The interval from one beginning to the next."},
        {"duration", duration, "How long it lasts."},
        {"while", condition, "Instead of times: it lasts while this is true, such as a weekly profile."},
        {"reason", text, "The state meanwhile.", "planned_stop"},
    };
}

PlannedStop::PlannedStop(Element& element, const Setup& setup)
    : element_(element), reason_(element.run().state(setup["reason"].text())) {
    element.expect_stop(reason_, StopCause::plan);
    for (Timer* timer : {&begin_, &end_}) {
        timer->owner = this;
        timer->phase = Phase::message;
        timer->background = true;
    }
    if (!setup["while"].given()) {
        read_times(setup);
    } else if (setup["at"].given() || setup["every"].given() || setup["duration"].given()) {
        setup["while"].error("this stop has both 'while' and times", "keep one of them");
    } else if (const Expr condition = setup["while"].expression({.watched = true})) {
        const auto apply = [this](double value) { set_in_force(value != 0); };
        element.run().arena().make<Follower<decltype(apply)>>(element.run(), condition, Change::truth, apply);
    }
}

void PlannedStop::read_times(const Setup& setup) {
    every_ = setup["every"].ticks(never);
    first_ = setup["at"].ticks(every_);
    setup["duration"].duration(duration_);
    if (!setup["duration"].given() || (!setup["at"].given() && !setup["every"].given())) {
        setup.error("this stop does not say when it begins and ends", "give at or every, and duration; or give while");
    } else if (every_ != never && duration_.constant().value_or(0) >= every_) {
        setup["every"].error("this stop would never end", "make 'every' longer than 'duration'");
    }
}

void PlannedStop::reset() {
    in_force_ = false;
    begin_.state = end_.state = Timer::State::idle;
}

void PlannedStop::start() {
    due_ = first_;
    element_.run().schedule(begin_, due_);
}

void PlannedStop::on_timer(Timer& timer) {
    Run& run = element_.run();
    if (&timer == &end_) {
        set_in_force(false);
        return;
    }
    const Tick end = after(run.now(), on_behalf_of(element_, [&] { return duration_(run.now(), nullptr); }));
    if (!in_force_ || (end_.pending() && end > end_.time)) {  // One that overlaps the last extends it.
        run.cancel(end_);
        run.schedule(end_, end);
    }
    due_ = after(due_, every_);
    run.schedule(begin_, std::max(due_, run.now()));
    set_in_force(true);
}

void PlannedStop::set_in_force(bool in_force) {
    if (std::exchange(in_force_, in_force) == in_force) {
        return;
    }
    if (in_force) {
        element_.stop(reason_, StopCause::plan);
    } else {
        element_.resume(reason_, StopCause::plan);
    }
}

void PlannedStop::save(Archive& archive) {
    archive("in_force", in_force_);
    archive.ticks("due", due_);
    archive("begin", begin_);
    archive("end", end_);
}

}  // namespace sluice
