#include "elements/factory/breakdown.h"

#include "elements/factory/claims.h"
#include "kernel/blame.h"

namespace sluice {

std::vector<PropertySpec> Breakdown::fields() {
    using enum PropertySpec::Kind;
    return {
        {.name = "uptime", .kind = duration, .help = "From the end of a repair to the next failure.", .required = true},
        {.name = "repair", .kind = duration, .help = "How long the repair takes.", .required = true},
        {"basis", choice, "Whether uptime passes all the time, or only during work.", "clock", {"clock", "busy"}},
        {"first", duration, "The time to the first failure, if it is not an uptime."},
        {"reason", text, "The state while it is broken.", "breakdown"},
        {"needs", map, "Resources for the repair, as for a server."},
        {"priority", expression, "The repair's priority for those resources; 0 by default."},
    };
}

Breakdown::Breakdown(Element& element, const Setup& setup)
    : element_(element),
      by_use_(setup["basis"].choice() == 1),
      reason_(element.run().state(setup["reason"].text())),
      needs_(Needs::read(setup, element, nullptr, *this)),
      claims_(needs_ != nullptr ? &element.run().service<Claims>() : nullptr) {
    setup["first"].duration(first_);
    setup["uptime"].duration(uptime_);
    setup["repair"].duration(repair_);
    if (uptime_.constant() == 0) {
        setup["uptime"].error("with an uptime of 0, no work would ever be done", "give the time between failures");
    }
    element.expect_stop(reason_, StopCause::fault);
    timer_.owner = this;
    timer_.background = true;
}

void Breakdown::reset() {
    stage_ = Stage::unstarted;
    busy_ = counting_ = false;
    timer_.state = Timer::State::idle;
    failures_ = 0;
    claim_ = nullptr;
}

void Breakdown::start() { begin(Stage::up, draw(first_ ? first_ : uptime_)); }

Tick Breakdown::draw(Duration& duration) {
    return on_behalf_of(element_, [&] { return duration(element_.now(), nullptr); });
}

void Breakdown::set_busy(bool busy) {
    busy_ = busy;
    update();
}

void Breakdown::catch_up() {
    const Tick passed = element_.now() - std::exchange(since_, element_.now());
    if (counting_ && left_ != never) {
        left_ = std::max<Tick>(0, left_ - passed);
    }
}

void Breakdown::update() {
    catch_up();
    const bool wears = stage_ == Stage::up && (!by_use_ || (busy_ && !element_.stopped()));
    counting_ = (wears || stage_ == Stage::repair) && !element_.stopped_from_outside();
    if (counting_ && !timer_.pending()) {
        element_.run().schedule(timer_, after(element_.now(), left_));
    }
}

/// A failure comes after the work that ends at its instant.
void Breakdown::begin(Stage stage, Tick length) {
    element_.run().cancel(timer_);
    timer_.phase = stage == Stage::up ? Phase::profile : Phase::work;
    stage_ = stage;
    left_ = length;
    counting_ = false;
    update();
}

void Breakdown::on_timer(Timer& /*timer*/) {
    catch_up();
    if (left_ != 0 || stage_ == Stage::awaiting_crew || element_.stopped_from_outside()) {
        update();
    } else if (stage_ == Stage::up) {
        fail();
    } else {
        end_repair();
    }
}

void Breakdown::fail() {
    ++failures_;
    repair_length_ = draw(repair_);
    begin(needs_ != nullptr ? Stage::awaiting_crew : Stage::repair, repair_length_);
    element_.stop(reason_, StopCause::fault);
    if (needs_ != nullptr) {
        claim_ = &claims_->make(*needs_, nullptr);
        claims_->request(*claim_);
    }
}

void Breakdown::on_granted(Claim& /*claim*/) { begin(Stage::repair, left_); }

void Breakdown::on_interrupted(Claim& /*claim*/, Interruption rule) {
    catch_up();
    begin(Stage::awaiting_crew, rule == Interruption::restart ? repair_length_ : left_);
}

void Breakdown::end_repair() {
    if (claim_ != nullptr) {
        claims_->drop(*std::exchange(claim_, nullptr));
    }
    begin(Stage::up, draw(uptime_));
    element_.resume(reason_, StopCause::fault);
}

void Breakdown::save(Archive& archive) {
    archive("stage", stage_);
    archive("busy", busy_);
    archive("counting", counting_);
    archive.ticks("left", left_);
    archive.within("since", since_, 0, last_tick);
    archive.ticks("repair_length", repair_length_);
    archive.counter("failures", failures_);
    timer_.phase = stage_ == Stage::up ? Phase::profile : Phase::work;
    archive("timer", timer_);
    if (claims_ != nullptr) {
        claims_->save_reference(archive, "claim", claim_);
        archive.afterwards([this, &archive] {
            archive.require(claim_ == nullptr || (claim_->in_use && claim_->needs == needs_), "a repair has no crew");
        });
    }
}

}  // namespace sluice
