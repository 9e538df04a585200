#include "elements/factory/pool.h"

#include "elements/factory/claims.h"
#include "kernel/blame.h"

namespace sluice {

bool awaits_kept_units(const Share& share) {
    const auto is_short = [](const Share& kept) {
        const auto lacks = [&](const Pool* pool) { return pool->free() < kept.units; };
        return kept.need->keep && kept.units != 0 && std::ranges::all_of(kept.need->pools, lacks);
    };
    return !share.need->keep && std::ranges::any_of(share.claim->shares, is_short);
}

void Pool::attach(Element& owner, int32_t capacity, bool varies) {
    owner_ = &owner;
    capacity_ = capacity;
    varies_ = varies;
    claims_ = &owner.run().service<Claims>();
    claims_->add(*this);
}

void Pool::set_rules(Interruption preempt, Interruption at_shift_end) {
    preempt_ = preempt;
    at_shift_end_ = at_shift_end;
}

void Pool::number_units(Arena& arena) { numbered_ = numbered_ != nullptr ? numbered_ : arena.make<NumberedUnits>(); }

void Pool::set_capacity(int32_t capacity) {
    if (std::exchange(capacity_, capacity) != capacity) {
        open();
    }
}

void Pool::set_stopped(bool stopped) {
    stopped_ = stopped;
    open();
}

void Pool::set_open() {
    open_ = stopped_ ? 0 : capacity_;
    if (numbered_ != nullptr) {
        std::vector<Share*> displaced;
        on_behalf_of(*owner_, [&] { numbered_->set_capacity(capacity_, displaced); });
        for (Share* share : displaced) {
            enqueue(*share);
        }
    }
}

void Pool::open() {
    set_open();
    if (at_shift_end_ != Interruption::none) {
        end_overtime();
    }
    account();
    claims_->review(*this);
}

void Pool::end_overtime() {
    if (numbered_ != nullptr) {
        for (int32_t unit = open_; Share* share = numbered_->next_in_overtime(unit);) {
            claims_->interrupt(*share->claim, *this, at_shift_end_);
        }
        return;
    }
    while (in_use_ > open_ && !holders_.empty()) {
        claims_->interrupt(*holders_.top().claim, *this, at_shift_end_);
    }
}

void Pool::account() {
    measure();
    provider_.on_use();
}

void Pool::measure() {
    const int32_t on_duty = numbered_ != nullptr ? in_use_ + numbered_->free() : std::max(capacity_, in_use_);
    occupancy_.set(owner_->now(), in_use_,
                   capacity_ == Holder::unlimited ? std::numeric_limits<double>::infinity() : on_duty);
}

void Pool::enqueue(Share& share) {
    if (share.unit == Share::no_unit) {
        queue_.push(share);
    } else {
        numbered_->enqueue(share);
    }
}

void Pool::dequeue(Share& share) {
    if (share.unit == Share::no_unit) {
        queue_.remove(share);
    } else {
        numbered_->dequeue(share);
    }
}

int32_t Pool::lacks_numbered(const Share& share) const {
    if (stopped_) {
        return share.units;
    }
    if (share.unit != Share::no_unit) {
        return numbered_->holder(share.unit) != nullptr ? 1 : 0;
    }
    return share.units + promised - numbered_->free_for(*share.claim, share.units + promised);
}

bool Pool::can_preempt_for(const Share& share) const {
    if (preempt_ == Interruption::none || stopped_) {
        return false;
    }
    if (share.unit != Share::no_unit) {
        const Share& holder = *numbered_->holder(share.unit);
        return !holder.need->keep && gives_way(holder, share);
    }
    int32_t lacking = lacks(share);
    return holders_.any([&](const Share& holder) { return gives_way(holder, share); },
                        [&](const Share& holder) {
                            lacking -= numbered_ != nullptr ? numbered_->held_for(holder, *share.claim) : holder.units;
                            return lacking <= 0;
                        });
}

Claim& Pool::victim_of(const Share& share) const {
    return *(share.unit != Share::no_unit ? *numbered_->holder(share.unit) : holders_.top()).claim;
}

bool Pool::may_lose(const Share& share) const { return interrupts() && !share.need->keep; }

void Pool::take(Share& share) {
    if (numbered_ != nullptr) {
        numbered_->take(share);
    }
    if (may_lose(share)) {
        holders_.push(share);
    }
    in_use_ += share.units;
    account();
}

void Pool::give_back(Share& share) {
    if (numbered_ != nullptr) {
        numbered_->give_back(share);
    }
    if (may_lose(share)) {
        holders_.remove(share);
    }
    in_use_ -= share.units;
    share.chosen = false;
    account();
}

void Pool::count_wait(Tick wait) {
    ++granted_;
    wait_sum_ += static_cast<double>(wait);
    longest_wait_ = std::max(longest_wait_, wait);
}

void Pool::report(Results& results) const {
    const auto granted = static_cast<double>(granted_);
    results.add("utilization", occupancy_.utilization(owner_->now()));
    results.add("granted", granted);
    results.add("interrupted", static_cast<double>(interrupted_));
    results.add("wait.mean", granted_ == 0 ? undefined : wait_sum_ / granted / ticks_per_unit);
    results.add("wait.max", granted_ == 0 ? undefined : to_units(longest_wait_));
}

void Pool::reset() {
    capacity_ = varies_ ? 0 : capacity_;
    restored_ = in_use_ = promised = 0;
    stopped_ = false;
    queue_.clear();
    holders_.clear();
    returners.clear();
    if (numbered_ != nullptr) {
        numbered_->reset();
    }
    occupancy_ = {};
    clear_statistics();
    set_open();
    measure();
}

void Pool::clear_statistics() {
    occupancy_.clear(owner_->now());
    granted_ = interrupted_ = longest_wait_ = 0;
    wait_sum_ = 0;
}

void Pool::save(Archive& archive) {
    if (varies_) {
        archive.within("capacity", capacity_, 0, Holder::unlimited);
    }
    archive("stopped", stopped_);
    archive("in_use", in_use_);
    archive("occupancy", occupancy_);
    archive.counter("granted", granted_);
    archive.counter("interrupted", interrupted_);
    archive("wait_sum", wait_sum_);
    archive("longest_wait", longest_wait_);
    archive.within("open", open_, 0, Holder::unlimited);
    if (numbered_ != nullptr) {
        archive("numbered", *numbered_);
    }
}

void Pool::restore(Share& share) {
    restored_ += share.units;
    if (numbered_ != nullptr) {
        numbered_->restore(share);
    }
    if (may_lose(share)) {
        holders_.push(share);
    }
}

void Pool::finish_loading(const Archive& archive) {
    archive.require(restored_ == in_use_, "the units in use do not add up");
    if (!stopped_ && open_ != capacity_) {
        open();
    }
}

}  // namespace sluice
