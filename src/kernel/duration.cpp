#include <sluice/expr.h>
#include <sluice/run.h>

#include <fmt/format.h>

#include <cmath>

#include "kernel/blame.h"

namespace sluice {

Tick checked_ticks(double units, std::string_view what) {
    if (units >= 0) [[likely]] {
        return to_ticks(units);
    }
    if (std::isnan(units)) {
        throw RunError(fmt::format("the duration '{}' is not a number", what));
    }
    throw RunError(fmt::format("the duration '{}' is negative: {}", what, units),
                   "use a distribution that stays above 0, such as lognormal, or write max(0, ...)");
}

void Duration::set(Run& run, const Expr& expr, std::string_view name) {
    if (!expr) {
        return;
    }
    const std::optional<double> constant = expr.constant();
    const std::optional<Op::Exponential> draw = expr.op()->exponential();
    if (constant && *constant >= 0) {
        kind_ = Kind::constant;
        ahead_ = to_ticks(*constant);
    } else if (draw && draw->mean > 0 && std::isfinite(draw->mean)) {
        set_exponential(run, draw->mean, draw->key);
    } else {
        kind_ = Kind::general;
        general_ = run.arena().make<General>(General{expr.op(), name});
    }
}

void Duration::set_exponential(Run& run, double mean, uint64_t key) {
    kind_ = mean < 1e6 ? Kind::exponential : Kind::huge_exponential;
    mean_ = mean * ticks_per_unit;
    run.add_stream(stream_, key, &ahead_);
}

Tick Duration::evaluate(Tick now, Item* item) {
    if (kind_ == Kind::exponential) {
        const Tick ticks = std::lrint(stream_.exponential() * mean_);
        look_ahead();
        return ticks;
    }
    if (kind_ != Kind::general) {
        return kind_ == Kind::huge_exponential ? round_ticks(stream_.exponential() * mean_) : 0;
    }
    Frame frame{now, item};
    const auto ticks = [&] { return checked_ticks(general_->op->eval(frame), general_->name); };
    return frame.item != nullptr ? on_behalf_of(static_cast<const Element&>(*frame.item->owner), ticks) : ticks();
}

}  // namespace sluice
