#include "elements/flow/arrival_clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "elements/flow/changing_rate.h"

namespace sluice {

std::string_view ArrivalClock::read(const Setup& setup, std::initializer_list<std::string_view> keys,
                                    std::string_view things) {
    const auto subject = [&] { return fmt::format("{} '{}'", owner().type().name, owner().name()); };
    std::string_view way;
    for (const std::string_view key : keys) {
        if (setup[key].given() && !way.empty()) {
            setup[key].error(fmt::format("{} has both '{}' and '{}'", subject(), way, key), "keep one of them");
        } else if (setup[key].given()) {
            way = key;
        }
    }
    if (way == "interarrival") {
        set_gaps(setup[way]);
    } else if (way == "rate") {
        set_rate(setup[way]);
    } else if (way == "times") {
        std::vector<Tick> times = setup[way].times();
        std::ranges::sort(times);
        set_times(std::move(times));
    } else if (way.empty()) {
        setup.error(fmt::format("{} does not say when its {} come", subject(), things),
                    fmt::format("give one of: {}", fmt::join(keys, ", ")));
        set_times({});
    } else {
        return way;
    }
    return {};
}

void ArrivalClock::set_gaps(const Setup& interarrival) {
    interarrival.duration(gap_);
    if (gap_.constant() == never) {
        limit_ = 0;
    }
    // A script can end the arrivals by giving inf, so only a formula that cannot do so is known to be endless.
    gaps_may_end_ = has_word(interarrival.node()->text(), "inf");
}

void ArrivalClock::set_rate(const Setup& rate) {
    const Expr expr = rate.expression({.watched = true});
    const std::optional<double> constant = expr ? expr.constant() : 0;
    const uint64_t key = stream_key(rate.stream_key(), uint64_t{0});  // The property's first draw.
    if (!constant) {
        rate_ = owner().run().arena().make<ChangingRate>(*this, expr, key);
    } else if (!(*constant >= 0) || std::isinf(*constant)) {
        rate.error("a rate must be a finite number, 0 or more");
    } else if (*constant == 0) {
        limit_ = 0;
    } else {
        gap_.set_exponential(owner().run(), 1 / *constant, key);
    }
}

void ArrivalClock::set_times(std::vector<Tick> times) {
    limit_ = std::min(limit_, std::ssize(times));
    times_ = owner().run().arena().make<std::vector<Tick>>(std::move(times));
}

void ArrivalClock::set_limit(const Setup& limit) {
    const double value = limit.number(std::numeric_limits<double>::infinity());
    if (value != std::floor(value)) {
        limit.error("'limit' must be a whole number");
    } else if (value < 1e18) {
        limit_ = std::min(limit_, static_cast<int64_t>(value));
    }
}

void ArrivalClock::reset() {
    count_ = 0;
    lateness_ = 0;
    if (rate_ != nullptr) {
        rate_->reset();
    }
}

[[gnu::flatten]] void ArrivalClock::wind_in_general() {
    if (rate_ != nullptr) {
        rate_->wind();
        return;
    }
    const auto index = static_cast<size_t>(count_);
    const Tick gap =
        times_ != nullptr ? (*times_)[index] - (index == 0 ? 0 : (*times_)[index - 1]) : gap_(owner().now(), nullptr);
    const Tick dt = owner().run().settings().dt;
    if (dt == 0 || gap >= too_late) {
        set_alarm(gap);
        return;
    }
    const Tick wait = std::max<Tick>(gap - lateness_, 0);
    const Tick rounded = wait % dt == 0 ? wait : after(wait - wait % dt, dt);
    lateness_ += rounded - gap;
    set_alarm(rounded);
}

void ArrivalClock::set_alarm(Tick delay) {
    Run& run = owner().run();
    if (!owner().stopped() && order_ != 0) {
        run.schedule_in(alarm_, delay, order_);
        return;
    }
    run.schedule_suspended(alarm_, delay);
    if (order_ != 0) {
        alarm_.order = order_;
    }
    if (!owner().stopped()) {
        run.unsuspend(alarm_);
    }
}

bool ArrivalClock::rate_gives_arrival(const Timer& timer) { return rate_->arrives(timer); }

bool ArrivalClock::endless() const {
    return limit_ == INT64_MAX && !owner().may_stop() && (rate_ != nullptr ? rate_->endless() : !gaps_may_end_);
}

bool ArrivalClock::expects_more() const { return rate_ != nullptr && rate_->expects_more(); }

void ArrivalClock::save(Archive& archive) {
    archive.counter("count", count_);
    archive("lateness", lateness_);
    archive.require(count_ >= 0 && lateness_ >= 0 && lateness_ <= last_tick, "a count of arrivals is out of range");
    if (rate_ != nullptr) {
        archive("rate", *rate_);
    }
    const int64_t saved_limit = archive.as_saved("limit", limit_);
    if (times_ != nullptr) {
        const uint64_t digest = std::accumulate(times_->begin(), times_->end(), uint64_t{0},
                                                [](uint64_t key, uint64_t time) { return stream_key(key, time); });
        if (archive.as_saved("times", digest) != digest) {
            throw ModelError("a fork cannot change the arrival times of '" + std::string(owner().name()) + "'");
        }
    }
    if (!archive.loading()) {
        return;
    }
    // A fork may have moved the limit, as a rate of 0 also does.
    if (count_ >= limit_) {
        owner().run().cancel(alarm_);
    } else if (count_ >= saved_limit) {
        if (times_ != nullptr) {
            throw ModelError("a fork cannot raise the limit that '" + std::string(owner().name()) + "' has reached");
        }
        archive.afterwards([this] { wind(); });
    }
}

}  // namespace sluice
