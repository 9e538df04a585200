#include <sluice/run.h>
#include <sluice/watch.h>

#include <algorithm>

namespace sluice {

[[gnu::noinline]] void Topic::wake_all() {
    for (Subscription* each = std::exchange(first_, nullptr); each != nullptr; each = each->next) {
        each->armed = false;
        each->watch->wake();
    }
}

Watch::Watch(Run& run, Role role) : run_(run), order_(static_cast<uint32_t>(run.watches_.size())), role_(role) {
    timer_.owner = this;
    timer_.phase = role == Role::model ? Phase::profile : Phase::observe;
    timer_.background = true;
    run.watches_.push_back(this);
}

void Watch::follow(const Expr& expr) {
    if (expr) {
        for (Topic* topic : expr.reads().topics) {
            follow(*topic);
        }
    }
}

void Watch::follow(Topic& topic) {
    // A repeat is harmless, so only the recent ones are searched: an expression may read a whole array.
    const auto recent = subscriptions_.end() - std::min<ptrdiff_t>(std::ssize(subscriptions_), 16);
    if (std::none_of(recent, subscriptions_.end(), [&](const auto& each) { return each.topic == &topic; })) {
        subscriptions_.push_back({this, &topic});
    }
}

void Watch::arm() {
    for (Topic::Subscription& each : subscriptions_) {
        if (!each.armed) {
            each.armed = true;
            each.next = std::exchange(each.topic->first_, &each);
        }
    }
}

[[gnu::noinline]] void Watch::arm(const Expr& expr, const Frame& frame, Change change) {
    arm();
    if (!expr.reads().continuous) {
        return;
    }
    const Tick until = timer_.pending() ? timer_.time : std::min(run_.settings().until, last_tick);
    const Tick time = next_change(expr, frame, change, until);
    if (time != never && (!timer_.pending() || time < timer_.time)) {
        run_.cancel(timer_);
        run_.schedule(timer_, time);
    }
}

void Watch::forget_clock() { run_.cancel(timer_); }

void Watch::wake() {
    if (!std::exchange(woken_, true)) {
        run_.wake(*this);
    }
}

double Watch::evaluate_and_arm(const Expr& expr, Change change) {
    const Frame frame{run_.now()};
    const double value = expr(frame);
    forget_clock();
    arm(expr, frame, change);
    return value;
}

}  // namespace sluice
