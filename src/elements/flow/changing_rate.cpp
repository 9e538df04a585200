#include "elements/flow/changing_rate.h"

#include <fmt/format.h>

#include <cmath>

#include "elements/flow/arrival_clock.h"
#include "kernel/blame.h"

namespace sluice {

ChangingRate::ChangingRate(ArrivalClock& clock, const Expr& rate, uint64_t stream_key)
    : Watch(clock.owner().run()), clock_(clock), rate_(rate), window_(clock.owner(), "window", Phase::profile) {
    window_.background = true;
    follow(rate);
    if (rate.reads().continuous) {
        follow(clock.owner().changes());  // A stop shifts the window, so a resume needs a new one.
    }
    run().add_stream(stream_, stream_key);
}

void ChangingRate::reset() {
    window_length_ = ticks_per_unit;
    bound_ = wait_ = 0;
    since_ = 0;
    wound_ = just_loaded_ = false;
}

double ChangingRate::rate_now() const {
    return on_behalf_of(clock_.owner(), [&] {
        const double rate = rate_({run().now()});
        if (!(rate >= 0) || std::isinf(rate)) {
            throw RunError(fmt::format("'rate' is {}, but must be a finite number, 0 or more", rate));
        }
        return rate;
    });
}

Range ChangingRate::range(Tick from, Tick until) const {
    Frame frame{from};
    return rate_.op()->range(frame, until);
}

void ChangingRate::refresh() {
    if (clock_.count_ >= clock_.limit_) {
        run().cancel(window_);
        return;
    }
    arm();
    if (!std::exchange(just_loaded_, false) || !rate_.reads().continuous) {
        set_bound(rate_.reads().continuous ? open_window() : rate_now());
    }
}

/// Takes the longest window in which about one candidate at most is wasted.
double ChangingRate::open_window() {
    const Tick now = run().now();
    Tick horizon = last_tick;
    for (const Motion* motion : rate_.reads().motions) {
        horizon = std::min(horizon, motion->known_until());
    }
    const double rate = rate_now();
    run().cancel(window_);
    const Tick shortest = std::max<Tick>(run().settings().dt, 1);
    Tick length = std::max(shortest, std::min(after(window_length_, window_length_), horizon - now));
    Range bounds = range(now, now + length - 1);
    while (length > shortest && !((bounds.high - std::max(bounds.low, 0.0)) * to_units(length) <= 1)) {
        length = std::max(shortest, length / 2);
        bounds = range(now, now + length - 1);
    }
    window_length_ = length;
    if (!clock_.owner().stopped()) {
        run().schedule(window_, after(now, length));
    }
    return std::isfinite(bounds.high) ? std::max(bounds.high, rate) : rate;
}

void ChangingRate::use_up_wait() {
    const Tick own_time = run().now() - clock_.owner().time_stood();
    wait_ -= bound_ * to_units(own_time - std::exchange(since_, own_time));
}

void ChangingRate::set_bound(double bound) {
    if (bound == bound_) {
        return;
    }
    if (wound_) {
        use_up_wait();
    }
    bound_ = bound;
    if (wound_) {
        aim();
    }
}

void ChangingRate::aim() {
    run().cancel(clock_.alarm_);
    if (wait_ <= 0 || bound_ > 0) {
        clock_.set_alarm(wait_ <= 0 ? 0 : to_ticks(wait_ / bound_));
    }
}

void ChangingRate::wind() {
    wound_ = true;
    since_ = run().now() - clock_.owner().time_stood();
    wait_ += stream_.exponential();  // On a fixed clock, what was overshot carries over.
    aim();
}

bool ChangingRate::arrives(const Timer& timer) {
    if (&timer == &window_) {
        wake();
        return false;
    }
    use_up_wait();
    wound_ = false;
    if (rate_.reads().continuous && stream_.uniform() * bound_ >= rate_now()) {
        wind();
        return false;
    }
    return true;
}

bool ChangingRate::endless() const {
    const Reads& reads = rate_.reads();
    return !reads.outside && (reads.repeats || rate_({last_tick}) > 0);
}

bool ChangingRate::expects_more() const {
    const Reads& reads = rate_.reads();
    return wound_ &&
           (reads.repeats || (reads.continuous && reads.motions.empty() && range(run().now(), last_tick).high > 0));
}

void ChangingRate::save(Archive& archive) {
    archive("window_length", window_length_);
    archive("bound", bound_);
    archive("wait", wait_);
    archive.within("since", since_, 0, last_tick);
    archive("wound", wound_);
    archive.require(window_length_ > 0 && bound_ >= 0 && std::isfinite(wait_), "a rate is out of range");
    // Until the first refresh there is no window to keep.
    just_loaded_ = archive.loading() ? window_.pending() || clock_.owner().stopped() : just_loaded_;
}

}  // namespace sluice
