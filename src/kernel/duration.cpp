#include <sluice/expr.h>
#include <sluice/run.h>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "kernel/blame.h"

namespace sluice {
namespace {

[[noreturn, gnu::noinline]] void refuse_duration(double units, std::string_view what) {
    if (std::isnan(units)) {
        throw RunError(fmt::format("the duration '{}' is not a number", what));
    }
    throw RunError(fmt::format("the duration '{}' is negative: {}", what, units),
                   "use a distribution that stays above 0, such as lognormal, or write max(0, ...)");
}

}  // namespace

Tick checked_ticks(double units, std::string_view what) {
    if (!(units >= 0)) {
        refuse_duration(units, what);
    }
    return to_ticks(units);
}

void Duration::set(Run& run, const Expr& expr, std::string_view name) {
    if (!expr) {
        return;
    }
    const std::optional<double> constant = expr.constant();
    const std::optional<Op::Exponential> draw = expr.op()->exponential();
    if (constant && *constant >= 0) {
        kind_ = Kind::constant;
        *next_ = to_ticks(*constant);
    } else if (draw && draw->mean > 0 && std::isfinite(draw->mean)) {
        set_exponential(run, draw->mean, draw->key);
    } else {
        kind_ = Kind::general;
        general_ = run.arena().make<General>(General{expr.op(), name});
    }
}

void Duration::set_exponential(Run& run, double mean, uint64_t key) {
    constexpr size_t draws_in_cache = 32768;
    const size_t room =
        std::bit_floor(std::clamp<size_t>(draws_in_cache / (run.elements().size() + 1), draw::block, 128));
    kind_ = Kind::exponential;
    mean_ = mean * ticks_per_unit;
    step_ = sizeof(Tick);
    draws_ = static_cast<uint8_t>(room - 1);
    next_ = (room == ahead_.size() ? ahead_.data() : run.arena().make_array<Tick>(room)) + draws_;
    *next_ = none_left;
    run.add_stream(stream_, key, this);
}

[[gnu::noinline]] void Duration::draw_ahead() {
    next_ -= draws_;
    constexpr auto most = static_cast<double>(2 * (INT64_MAX / 2 - 1024));  // Past the clock's limit, yet not `never`.
    draw::exponentials(stream_, mean_, most, {next_, draws_ + size_t{1}});
    draw::skip_exponentials(stream_, draws_);
    next_[draws_] = none_left;
}

void Duration::rewind() {
    const Tick* const first = next_;
    while (*next_ != none_left) {
        ++next_;
    }
    draw::skip_exponentials(stream_, first - next_);
}

[[gnu::flatten]] Tick Duration::evaluate(Tick now, Item* item) {
    if (kind_ == Kind::exponential) {
        if (*next_ == none_left) {
            draw_ahead();
        }
        return *next_++;
    }
    if (kind_ != Kind::general) {
        return 0;
    }
    Frame frame{now, item};
    const auto ticks = [&] { return checked_ticks(general_->op->eval(frame), general_->name); };
    return frame.item != nullptr ? on_behalf_of(static_cast<const Element&>(*frame.item->owner), ticks) : ticks();
}

}  // namespace sluice
