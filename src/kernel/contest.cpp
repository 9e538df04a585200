#include "kernel/contest.h"

#include "kernel/holder_options.h"
#include "kernel/router.h"

namespace sluice {

Flow::Move Contest::settle(const Flow::Move& move, int depth) {
    const Holder& receiver = *move.link->to;
    if (!flow_.position(receiver).uneven) {
        return move;
    }
    const Flow::Move best = best_claim(move);
    Outlet& rival = *best.link->from;
    if (best.link == move.link || rival.link_count == 1 || rival.route == Route::random) {
        return best;
    }
    // The rival has a choice of routes, so what is below it goes first.
    bool is_below = false;
    if (const Flow::Move lower = lowest_move_below(*rival.owner, *move.link->from, is_below); lower.item != nullptr) {
        return depth < 4 ? settle(lower, depth + 1) : lower;
    }
    const bool listed = receiver.options_ != nullptr && receiver.options_->take_listed;
    return is_below && !listed && best.item->ready == move.item->ready ? move : best;
}

Flow::Move Contest::best_claim(const Flow::Move& move) {
    const Holder& receiver = *move.link->to;
    const bool listed = receiver.options_ != nullptr && receiver.options_->take_listed;
    const auto claim = [&](const Flow::Move& each) {
        return std::pair(listed ? 0 : each.item->ready, each.link->order);
    };
    Flow::Move best = move;
    const auto consider = [&](Outlet& rival) {
        if (&rival == move.link->from || !rival.queued || rival.ready.empty() ||
            (!listed && !rival.overtake && rival.ready.first()->ready > best.item->ready)) {
            return;
        }
        const Flow::Move theirs = Router(rival).choose();
        if (theirs.item != nullptr && theirs.link->to == &receiver && claim(theirs) < claim(best)) {
            best = theirs;
        }
    };
    // Whichever list is shorter holds them all.
    if (const std::span<Link* const> inputs = flow_.inputs(receiver); inputs.size() <= 4 * flow_.turns_.size()) {
        for (const Link* link : inputs) {
            consider(*link->from);
        }
    } else {
        for (size_t index = 0; index < flow_.turns_.size(); ++index) {  // NOLINT(modernize-loop-convert): it may grow
            Outlet& rival = *flow_.turns_[index].outlet;
            if (std::ranges::count(rival.links(), &receiver, &Link::to) != 0) {
                consider(rival);
            }
        }
    }
    return best;
}

Flow::Move Contest::lowest_move_below(Holder& rival, const Outlet& other, bool& other_is_below) {
    // Nothing under the level being polled is marked, so the search stops there.
    const uint32_t floor = std::min(flow_.position(*other.owner).level, flow_.turns_.front().level);
    Flow::Move lowest;
    uint32_t lowest_level = UINT32_MAX;
    std::vector<Holder*> open{&rival};
    flow_.begin_search();
    while (!open.empty()) {
        Holder& holder = *open.back();
        open.pop_back();
        const uint32_t level = flow_.position(holder).level;
        for (size_t index = 0; index < holder.outlet_count(); ++index) {
            Outlet& outlet = holder.outlet(index);
            if (&outlet == &other) {
                other_is_below = true;
            } else if (&holder != &rival && outlet.queued && level < lowest_level) {
                if (const Flow::Move move = Router(outlet).choose(); move.item != nullptr) {
                    lowest = move;
                    lowest_level = level;
                }
            }
            for (const Link& link : outlet.links()) {
                const uint32_t next = flow_.position(*link.to).level;
                if (next < level && next >= floor && flow_.first_visit(*link.to)) {
                    open.push_back(link.to);
                }
            }
        }
    }
    return lowest;
}

}  // namespace sluice
