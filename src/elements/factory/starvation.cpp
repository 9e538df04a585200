#include "elements/factory/starvation.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "elements/factory/claims.h"

namespace sluice {
namespace {

/// Starts from the view that nothing can go on, and clears whatever has a way to, until no more can be cleared. Valves,
/// stops and capacities that vary are taken to relent in the end, so what remains is stuck for certain.
class Starvation {
public:
    Starvation(Run& run, std::span<const Claim* const> claims)
        : run_(run), moves_(run.elements().size()), events_left_(run.next_time() != never) {
        for (const Claim* claim : claims) {
            if (claim->status == Claim::Status::waiting || will_ask_again(*claim)) {
                stuck_.push_back(claim);
            } else if (claim->status != Claim::Status::dormant) {
                holding_.push_back(claim);
            }
        }
        std::ranges::sort(stuck_, [](const Claim* a, const Claim* b) { return a->is_ahead_of(*b); });
    }

    void check() {
        if (stuck_.empty()) {
            return;
        }
        std::vector<Holder*> holders(run_.flow().holders().begin(), run_.flow().holders().end());
        std::ranges::sort(holders, {}, [&](const Holder* each) { return run_.flow().position(*each).level; });
        for (bool cleared = true; cleared && !stuck_.empty();) {
            take_stock();
            cleared = std::erase_if(holders, [this](Holder* holder) { return clear(*holder); }) != 0;
            cleared =
                std::erase_if(holding_, [this](const Claim* claim) { return will_return(*claim); }) != 0 || cleared;
            cleared = clear_claims() || cleared;
        }
        if (!stuck_.empty()) {
            fail();
        }
    }

private:
    /// Its item is first in line, and only a stop or a valve keeps it from asking.
    static bool will_ask_again(const Claim& claim) {
        return claim.status == Claim::Status::dormant && claim.door != nullptr && !claim.door->line->many &&
               claim.door->link->from->ready.first() == claim.item && claim.visit == claim.item->entered;
    }

    void take_stock() {
        shut_.clear();
        broken_.clear();
        waiting_inside_.clear();
        for (const Claim* claim : stuck_) {
            if (claim->door != nullptr) {
                shut_.insert(claim->door->link);
            } else if (claim->item == nullptr) {
                broken_.insert(&claim->needs->site);
            } else {
                waiting_inside_.insert(claim->item);
            }
        }
    }

    [[nodiscard]] bool is_open(const Link& link) const {
        const Holder& to = *link.to;
        return !shut_.contains(&link) && !broken_.contains(&to) &&
               (to.content() < to.capacity() || to.capacity_varies() || moves_[to.index()]);
    }

    [[nodiscard]] bool lets_out(const Outlet& outlet) const {
        return outlet.drops || (outlet.link_count == 0 && events_left_) ||  // A script may fetch its items.
               outlet.ready.first()->pending() ||
               std::ranges::any_of(outlet.links(), [&](const Link& link) { return is_open(link); });
    }

    /// Whether a place in it can come free.
    bool clear(Holder& holder) {
        bool moves = holder.content() == 0;
        if (!moves && !broken_.contains(&holder)) {
            holder.each_item([&](const Item& item) { moves = moves || can_go_on(item); });
        }
        moves_[holder.index()] = moves;
        return moves;
    }

    /// Whether it can leave the element that holds it.
    [[nodiscard]] bool can_go_on(const Item& item) const {
        auto* holder = static_cast<Holder*>(item.owner);
        if (holder == nullptr) {
            return true;  // It is part of a batch.
        }
        if (broken_.contains(holder) || waiting_inside_.contains(&item)) {
            return false;
        }
        if (item.list < holder->outlet_count()) {
            return item.pending() || served_.contains(&item) || lets_out(holder->outlet(item.list));
        }
        return holder->may_free_place() || events_left_;
    }

    [[nodiscard]] bool will_return(const Claim& claim) const {
        if (claim.status == Claim::Status::kept) {
            return can_go_on(*claim.item);
        }
        return claim.item == nullptr || !broken_.contains(&claim.needs->site);
    }

    [[nodiscard]] bool can_come(const Share& share) const {
        const Pool& pool = *share.pool;
        const auto ahead = first_stuck_.find(&pool);
        const auto lost = lost_.find(&pool);
        const bool is_held_up = ahead != first_stuck_.end() && ahead->second->item != share.claim->item;
        // A capacity that varies may rise, and one that has fallen for good is the model's intent.
        const bool may_rise = pool.varies() && (events_left_ || share.units > pool.capacity());
        const int32_t within_reach = pool.capacity() - (lost != lost_.end() ? lost->second : 0);
        return share.units == 0 || (!is_held_up && (may_rise || share.units <= within_reach));
    }

    [[nodiscard]] bool can_be_met(const Claim& claim) const {
        for (std::span rest(claim.shares); !rest.empty(); rest = rest.subspan(rest.front().need->pools.size())) {
            const auto options = rest.first(rest.front().need->pools.size());
            if (std::ranges::none_of(options, [this](const Share& share) { return can_come(share); })) {
                return false;
            }
        }
        return true;
    }

    /// Whether it may stop asking for a while, and let those behind it through.
    [[nodiscard]] bool may_lapse(const Claim& claim) const {
        const Holder* station = claim.needs->station;
        if (claim.status == Claim::Status::dormant) {
            return true;
        }
        return events_left_ && station != nullptr &&
               (station->capacity_varies() || (claim.door != nullptr && claim.door->link->from->valves != nullptr));
    }

    bool clear(const Claim& claim) {
        if (can_be_met(claim)) {
            served_.insert(claim.door != nullptr ? claim.item : nullptr);
            return true;
        }
        if (claim.door != nullptr && can_go_on(*claim.item)) {
            return true;
        }
        const bool keeps =
            std::ranges::any_of(claim.shares, [](const Share& share) { return share.need->keep && share.units != 0; });
        for (const Share& share : claim.shares) {
            const bool may_stand_aside = keeps && !share.need->keep;
            if (share.units != 0 && share.unit == Share::no_unit && !may_lapse(claim) && !may_stand_aside) {
                first_stuck_.emplace(share.pool, &claim);
            }
        }
        return false;
    }

    bool clear_claims() {
        lost_.clear();
        first_stuck_.clear();
        for (const Claim* claim : holding_) {
            for (const Share& share : claim->shares) {
                lost_[share.pool] += share.chosen ? share.units : 0;
            }
        }
        return std::erase_if(stuck_, [this](const Claim* claim) { return clear(*claim); }) != 0;
    }

    [[nodiscard]] static std::string_view place_of(const Claim& claim) {
        return claim.item != nullptr ? static_cast<const Element*>(claim.item->owner)->name()
                                     : claim.needs->site.name();
    }

    [[noreturn]] void fail() const {
        constexpr size_t most_shown = 6;
        std::set<std::string> waits;
        std::set<std::string> holds;
        std::set<std::string_view> names;
        std::unordered_set<const Pool*> wanted;
        Tick since = 0;
        for (const Claim* claim : stuck_) {
            since = std::max(since, claim->waits_since);
            for (const Share& share : claim->shares) {
                if (share.units != 0 && waits.size() < most_shown) {
                    waits.insert(fmt::format("{}{} waits for {}", claim->item == nullptr ? "the repair of " : "",
                                             claim->needs->site.name(), share.pool->name()));
                    names.insert({claim->needs->site.name(), share.pool->name()});
                    wanted.insert(share.pool);
                }
            }
        }
        for (const Claim* claim : holding_) {
            for (const Share& share : claim->shares) {
                if (share.chosen && wanted.contains(share.pool) && holds.size() < most_shown) {
                    holds.insert(fmt::format("{} is held in {}", share.pool->name(), place_of(*claim)));
                    names.insert(place_of(*claim));
                }
            }
        }
        RunError error(
            fmt::format("deadlock: {}; {}, by items that cannot go on", fmt::join(waits, ", "), fmt::join(holds, ", ")),
            "have items take resources in one order, give them back sooner, or add units");
        error.time = to_units(since);
        error.elements.assign(names.begin(), names.end());
        throw error;
    }

    Run& run_;
    std::vector<const Claim*> stuck_;    // Waiting, in the order of service.
    std::vector<const Claim*> holding_;  // With units that may never come back.
    std::vector<bool> moves_;            // By element.
    std::unordered_set<const Link*> shut_;
    std::unordered_set<const Element*> broken_;
    std::unordered_set<const Item*> waiting_inside_;
    std::unordered_set<const Item*> served_;  // Upstream, with a claim that will be met.
    std::unordered_map<const Pool*, int32_t> lost_;
    std::unordered_map<const Pool*, const Claim*> first_stuck_;
    bool events_left_;
};

}  // namespace

void check_starvation(Run& run, std::span<const Claim* const> claims) { Starvation(run, claims).check(); }

}  // namespace sluice
