#include "elements/factory/claims.h"

#include <fmt/format.h>

#include <unordered_map>

#include "elements/factory/starvation.h"
#include "kernel/blame.h"

namespace sluice {

Claims::Claims(Run& run) : run_(run), slot_(run.items().attribute("#claim")), doors_(run, *this) {
    timer_.owner = this;
    timer_.phase = Phase::message;
    run.watch_item_ends(*this);
}

void Claims::add(Needs& needs) {
    needs.id = static_cast<uint32_t>(needs_.size());
    needs_.push_back(&needs);
}

void Claims::check(Diagnostics& diagnostics) {
    std::unordered_map<const Pool*, size_t> askers;
    for (const Needs* needs : needs_) {
        needs->check(diagnostics);
        for (Pool* pool : needs->pools()) {
            pool->ranked = pool->ranked || needs->has_priority();
            askers[pool] += needs->station != nullptr ? run_.flow().inputs(*needs->station).size() : 1;
        }
    }
    for (Needs* needs : needs_) {
        needs->contested = std::ranges::any_of(
            needs->pools(), [&](const Pool* pool) { return askers[pool] > 1 || (pool->ranked && pool->interrupts()); });
    }
    doors_.plan(needs_);
}

// A claim's life.

Claim& Claims::blank(Item* item) {
    Claim& claim = store_.take();
    claim.status = Claim::Status::dormant;
    claim.entering = false;
    claim.sent_at = never;
    claim.door = nullptr;
    claim.item = item;
    claim.next = item != nullptr ? first_of(*item) : nullptr;
    if (item != nullptr) {
        Store<Claim>::note(*item, slot_, &claim);
    }
    return claim;
}

Claim& Claims::make(Needs& needs, Item* item) {
    Claim& claim = blank(item);
    needs.evaluate(claim);
    return claim;
}

void Claims::drop(Claim& claim) {
    release(claim);
    if (claim.item != nullptr) {
        Claim* before = first_of(*claim.item);
        if (before == &claim) {
            Store<Claim>::note(*claim.item, slot_, claim.next);
        } else {
            for (; before->next != &claim; before = before->next) {
            }
            before->next = claim.next;
        }
    }
    store_.give_back(claim);
}

void Claims::on_item_end(Item& item) {
    while (Claim* claim = first_of(item)) {
        drop(*claim);
    }
}

Claim& Claims::entered_with(Needs& needs, Item& item) {
    Claim* claim = first_of(item);
    while (claim != nullptr && !(claim->entering && claim->needs == &needs)) {
        claim = claim->next;
    }
    if (claim == nullptr) {
        claim = &make(needs, &item);
        stamp(*claim);
    } else if (claim->status == Claim::Status::waiting) {
        Doors::forget(*claim);
    } else if (claim->sent_at != never) {
        claim->waits_since += run_.now() - std::exchange(claim->sent_at, never);
    }
    claim->entering = false;
    claim->door = nullptr;
    return *claim;
}

void Claims::stamp(Claim& claim) {
    claim.asked = claim.ready = claim.waits_since = run_.now();
    claim.round = doors_.next_round();
    claim.depth = 0;
    claim.tie = 0;
}

// Waiting.

void Claims::request(Claim& claim) {
    stamp(claim);
    enlist(claim);
    review_all(claim);
}

void Claims::enlist(Claim& claim) {
    if (const Share* share = claim.door == nullptr ? hopeless_share(claim) : nullptr) {
        fail_hopeless(*share);
    }
    claim.status = Claim::Status::waiting;
    for (Share& share : claim.shares) {
        if (share.units != 0) {
            share.pool->aim(share);
            share.pool->enqueue(share);
        }
    }
}

void Claims::leave_lines(Claim& claim) {
    for (Share& share : claim.shares) {
        if (share.units != 0) {
            share.pool->dequeue(share);
        }
    }
    if (claim.door != nullptr) {
        Doors::forget(claim);
    }
}

void Claims::review(const Pool& pool) {
    const auto call_it = [this](Claim& claim) { call(claim); };
    pool.each_hopeful(call_it);
    if (pool.kept_with_others) {
        // Those who wait here may have begun to stand aside elsewhere.
        for (const Share* waiting : pool.waiting()) {
            for (const Share& other : waiting->claim->shares) {
                other.pool->each_hopeful(call_it);
            }
        }
    }
}

void Claims::review_all(const Claim& claim) {
    for (const Share& share : claim.shares) {
        review(*share.pool);
    }
}

void Claims::call(Claim& claim) {
    if (claim.door != nullptr) {
        run_.flow().mark(*claim.door->link->from);
    } else if (!std::exchange(claim.called, true)) {
        called_.push_back(&claim);
        if (!timer_.pending()) {
            run_.schedule(timer_, run_.now(), UINT64_MAX);
        }
    }
}

void Claims::on_timer(Timer& /*timer*/) {
    doors_.hear_everyone();
    // Only the first in all its lines is granted, so the order here does not matter.
    while (!called_.empty()) {
        Claim& claim = *called_.back();
        called_.pop_back();
        claim.called = false;
        if (claim.in_use && claim.status == Claim::Status::waiting && claim.door == nullptr && fits(claim)) {
            grant(claim);
        }
    }
    run_.cancel(timer_);
}

const Share* Claims::hopeless_share(const Claim& claim) {
    for (const Share& share : claim.shares) {
        const auto too_small = [&](const Pool* pool) { return pool->is_too_small_for(share.units); };
        if (too_small(share.pool) && std::ranges::all_of(share.need->pools, too_small)) {
            return &share;
        }
    }
    return nullptr;
}

void Claims::fail_hopeless(const Share& share) {
    const Element& site = share.claim->needs->site;
    RunError error(fmt::format("deadlock: {} waits for {} of {}, which has only {}", site.name(), share.units,
                               share.pool->name(), share.pool->capacity()),
                   "raise the resource's capacity, or need fewer units");
    error.elements = {std::string(site.name()), std::string(share.pool->name())};
    throw error;
}

// Granting.

/// Tries each alternative of the need that starts at share `first`, free units before those that must be taken away.
bool Claims::fits(Claim& claim, size_t first) {
    if (first == claim.shares.size()) {
        return true;
    }
    const std::span options(&claim.shares[first], claim.shares[first].need->pools.size());
    if (options.front().units == 0) {
        return fits(claim, first + options.size());
    }
    for (Share& share : options) {
        share.chosen = false;
        if (claim.status == Claim::Status::dormant) {
            share.pool->aim(share);
        }
    }
    for (const bool by_force : {false, true}) {
        for (Share& share : options) {
            Pool& pool = *share.pool;
            if ((pool.lacks(share) > 0) != by_force || (by_force && !pool.can_preempt_for(share)) ||
                !pool.is_turn_of(share)) {
                continue;
            }
            pool.promised += share.units;
            share.chosen = fits(claim, first + options.size());
            pool.promised -= share.units;
            if (share.chosen) {
                return true;
            }
        }
    }
    return false;
}

void Claims::seize(Claim& claim) {
    if (fits(claim)) {
        grant(claim);
    } else if (claim.status == Claim::Status::dormant) {
        enlist(claim);
    }
}

/// `fits` has just chosen its shares.
void Claims::grant(Claim& claim) {
    if (claim.status == Claim::Status::waiting) {
        leave_lines(claim);
    }
    claim.status = Claim::Status::granted;
    claim.started = ++grants_;
    claim.awaited = 1;
    Claim* kept = nullptr;
    for (Share& share : claim.shares) {
        if (share.chosen) {
            take(share, kept);
        }
    }
    for (Share& share : claim.shares) {
        share.units = share.need->keep ? 0 : share.units;  // Interrupted work does not ask for those again.
        if (Escort* escort = share.chosen ? share.pool->escort() : nullptr) {
            ++claim.awaited;
            escort->call(claim, claim.needs->site, share.units);
        }
    }
    review_all(claim);
    arrived(claim);
}

void Claims::take(Share& share, Claim*& kept) {
    Claim& claim = *share.claim;
    Pool& pool = *share.pool;
    while (pool.lacks(share) > 0) {
        interrupt(pool.victim_of(share), pool, pool.preempt());
    }
    Share* holder = &share;
    if (share.need->keep) {
        if (kept == nullptr) {
            kept = &blank(claim.item);
            if (kept->needs != claim.needs) {
                claim.needs->lay_out(*kept);
            }
            std::ranges::for_each(kept->shares, [](Share& each) { each.chosen = false; });
            kept->status = Claim::Status::kept;
        }
        holder = &kept->shares[&share - claim.shares.data()];
        *holder = share;
        share.chosen = false;
    }
    pool.take(*holder);
    holder->claim = share.need->keep ? kept : &claim;  // Until now, its place in line counted.
    pool.count_wait(run_.now() - claim.waits_since);
    if (share.need->note) {
        claim.item->attribute(*share.need->note) = share.need->same ? holder->unit : pool.owner().as_value();
    }
}

void Claims::arrived(Claim& claim) {
    if (--claim.awaited == 0) {
        claim.needs->claimant.on_granted(claim);
    }
}

// Returning.

void Claims::return_units(Claim& claim) {
    for (Share& share : claim.shares) {
        if (share.chosen) {
            share.pool->give_back(share);
            if (Escort* escort = share.pool->escort()) {
                escort->dismiss(claim);
            }
        }
    }
}

void Claims::release(Claim& claim) {
    const Claim::Status was = std::exchange(claim.status, Claim::Status::dormant);
    if (was == Claim::Status::dormant) {
        return;
    }
    if (was == Claim::Status::waiting) {
        leave_lines(claim);
    } else {
        return_units(claim);
    }
    review_all(claim);
}

/// It keeps its time of asking, and so goes on before later work of its priority starts.
void Claims::interrupt(Claim& claim, Pool& by, Interruption rule) {
    by.count_interruption();
    return_units(claim);
    claim.waits_since = run_.now();
    enlist(claim);
    review_all(claim);
    claim.needs->claimant.on_interrupted(claim, rule);
}

int32_t Claims::give_back(Item& item, const Pool& pool) {
    int32_t units = 0;
    for (Claim *claim = first_of(item), *next = nullptr; claim != nullptr; claim = next) {
        next = claim->next;
        if (claim->status != Claim::Status::kept) {
            continue;
        }
        for (Share& share : claim->shares) {
            if (share.chosen && share.pool == &pool) {
                units += share.units;
                share.pool->give_back(share);
            }
        }
        if (std::ranges::none_of(claim->shares, &Share::chosen)) {
            drop(*claim);
        }
    }
    review(pool);
    return units;
}

// The replication.

void Claims::reset() {
    store_.reset(run_.arena());
    for (Claim* claim : called_) {
        claim->called = false;
    }
    called_.clear();
    grants_ = 0;
    timer_.state = Timer::State::idle;
    doors_.reset();
    std::ranges::for_each(pools_, &Pool::reset);
}

void Claims::clear_statistics() { std::ranges::for_each(pools_, &Pool::clear_statistics); }

void Claims::check_deadlock() {
    std::vector<const Claim*> claims;
    store_.each([&](const Claim& claim) { claims.push_back(&claim); });
    check_starvation(run_, claims);
}

}  // namespace sluice
