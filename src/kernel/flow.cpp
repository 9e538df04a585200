// Polling outlets, and making the moves.
#include <sluice/flow.h>
#include <sluice/shortcuts.h>

#include <algorithm>

#include "kernel/contest.h"
#include "kernel/deadlock.h"
#include "kernel/in_turn.h"
#include "kernel/router.h"

namespace sluice {

Link& Outlet::search_link(uint32_t draw) const {
    return *std::ranges::lower_bound(links(), draw, {}, &Link::threshold);
}

const Flow::Position& Flow::position(const Holder& holder) const { return positions_[holder.index()]; }

std::span<Link* const> Flow::inputs(const Holder& holder) const {
    return std::span(inputs_).subspan(position(holder).first_input, position(holder).inputs);
}

void Flow::reset() {
    marked_ = nullptr;
    turns_.clear();
}

void Flow::redraw_routes() { each_in_turn(random_outlets_, &Outlet::look_ahead); }

/// An outlet's turn is first guessed from its first item and link. The poll puts it back if the true one is later.
Flow::Turn Flow::first_turn(Outlet& outlet) const {
    return {.level = position(*outlet.owner).level,
            .ready = outlet.ready.empty() ? run_.now() : outlet.ready.first()->ready,
            .order = outlet.link_count == 0 ? UINT32_MAX : outlet.first_link->order,
            .outlet = &outlet};
}

void Flow::push_turn(const Turn& turn) {
    turns_.push_back(turn);
    std::ranges::push_heap(turns_, &Turn::later);
}

[[gnu::noinline]] void Flow::enqueue(Outlet& outlet) {
    if (&outlet == marked_ || outlet.queued) {
        return;
    }
    for (Outlet* each : {std::exchange(marked_, &several_), &outlet}) {
        if (each != &several_) {
            each->queued = true;
            push_turn(first_turn(*each));
            if (each->followed) {
                lookout_->on_crowd(*each);
            }
        }
    }
}

Holder* Flow::poll_next() {
    if (marked_ == &several_) {
        return poll_in_crowd();
    }
    Outlet& outlet = *std::exchange(marked_, nullptr);
    if (const Move move = Router(outlet).choose(); move.item != nullptr) {
        perform(move);
    } else {
        blocked(outlet);
        return nullptr;
    }
    return outlet.owner;
}

Holder* Flow::poll_in_crowd() {
    std::ranges::pop_heap(turns_, &Turn::later);
    const Turn turn = turns_.back();
    turns_.pop_back();
    Outlet& outlet = *turn.outlet;
    const Move move = Router(outlet).choose();
    if (!turns_.empty()) {
        if (const Turn due = true_turn(turn, move); Turn::later(due, turn) && Turn::later(due, turns_.front())) {
            push_turn(due);
            return nullptr;
        }
        if (const Move first = move.item != nullptr ? Contest(*this).settle(move) : move; first.link != move.link) {
            push_turn(turn);
            perform(first);
            return first.link->from->owner;
        }
    }
    marked_ = turns_.empty() ? nullptr : marked_;
    outlet.queued = false;
    if (move.item != nullptr) {
        perform(move);
    } else {
        blocked(outlet);
        return nullptr;
    }
    return outlet.owner;
}

Flow::Turn Flow::true_turn(Turn turn, const Move& move) const {
    const Outlet& outlet = *turn.outlet;
    if (move.item != nullptr) {
        turn.ready = move.item->ready;
        turn.order = move.link->order;
    }
    // In a loop, every other member is below the sender, and may yet free the place that it would rather have.
    const bool second_best = move.item == nullptr
                                 ? outlet.drops
                                 : outlet.route != Route::random && outlet.link_count > 1 &&
                                       (outlet.route != Route::first || move.link != outlet.first_link);
    if (const uint32_t loop = position(*outlet.owner).loop; loop != 0 && second_best) {
        turn.level = loop_levels_[loop];
    }
    return turn;
}

[[gnu::flatten]] void Flow::perform(const Move& move) {
    Item& item = *move.item;
    Link& link = *move.link;
    Outlet& outlet = *link.from;
    Holder::unlist(item, outlet);
    expect_next(outlet, *link.to, outlet.sole && !outlet.attentive);
    if (!outlet.plain && !prepare(move)) {
        return;
    }
    outlet.owner->release(item, &outlet);
    link.to->receive(item, run_, run_.now());
}

/// What a link that is not plain needs before a move. Gives false if a carrier has taken over.
bool Flow::prepare(const Move& move) {
    Link& link = *move.link;
    Outlet& outlet = *link.from;
    if (outlet.route == Route::round_robin) {
        outlet.turn = static_cast<uint32_t>(&link - outlet.first_link + 1) % outlet.link_count;
    }
    if (outlet.valves != nullptr) {
        outlet.valves->note_move();
    }
    if (outlet.followed) {
        lookout_->on_leave(link, *move.item);
    }
    const LinkDetails& extra = details(link);
    move.item->inlet = extra.inlet;
    if (extra.carrier == nullptr) {
        return true;
    }
    const Rank rank = outlet.owner->hold_for_carrier(*move.item);
    link.to->reserve(link, 1);
    extra.carrier->carry(link, *move.item, rank);
    return false;
}

void Flow::blocked(Outlet& outlet) {
    Holder& sender = *outlet.owner;
    if (outlet.link_count == 0) [[unlikely]] {
        sender.on_poll();
    }
    if (!outlet.attentive || outlet.ready.empty() || sender.stopped()) {
        return;
    }
    if (outlet.drops) {
        sender.refuse(*outlet.ready.first());
        sender.mark_outlets();
        return;
    }
    if (run_.tracing() && !sender.type().traits.buffers) {
        Item* item = outlet.ready.last();
        while (item->previous != nullptr && !item->previous->seen_blocked) {
            item = item->previous;
        }
        for (; item != nullptr && !std::exchange(item->seen_blocked, true); item = item->next) {
            run_.trace(sender, Moment::blocked, *item);
        }
    }
    if (outlet.may_deadlock) {
        Deadlock(*this, false).check(sender);
    }
}

void Flow::check_final_deadlock() {
    for (Holder* holder : holders_) {
        if (holder->content() != 0 && position(*holder).loop != 0) {
            Deadlock(*this, true).check(*holder);
        }
    }
}

bool Flow::first_visit(const Holder& holder) {
    visits_.resize(positions_.size());  // Most models never search.
    return std::exchange(visits_[holder.index()], search_) != search_;
}

}  // namespace sluice
