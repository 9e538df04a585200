#include "elements/aggregate/rule.h"

#include "elements/aggregate/body.h"

namespace sluice {

void Rule::check_crowding(const Piece& piece) {
    constexpr int32_t long_decline = 8;
    const double gap = to_units(piece.origin - memory.last_time) - piece.lag + memory.last_lag;
    if (gap <= 0) {
        return;
    }
    memory.shrinking = gap < (1 - 1e-9) * memory.last_gap ? memory.shrinking + 1 : 0;
    memory.last_time = piece.origin;
    memory.last_lag = piece.lag;
    memory.last_gap = gap;
    // Where crossings are found among the ticks, rounding can hold the gaps steady a little above one tick.
    const bool declined = memory.shrinking >= long_decline;
    memory.close = gap < 1000 * one_tick && (declined || memory.close > 0) ? memory.close + 1 : 0;
    if ((declined && gap < 16 * one_tick) || memory.close > 10'000) {
        body_->fail_crowded();
    }
}

void Rule::prefetch() const {
    prefetch_lines<8>(when_.op());  // The action's ops were made next.
    if (threshold_) {
        threshold_->prefetch();
    }
    if (exact_) {
        exact_->prefetch();
    }
}

void Rule::Memory::save(Archive& archive) {
    archive("held", held);
    archive("due", due);
    archive.counter("shrinking", shrinking);
    archive("close", close);
    archive("fall", fall);
    archive("last_time", last_time);
    archive("last_lag", last_lag);
    archive("last_gap", last_gap);
}

}  // namespace sluice
