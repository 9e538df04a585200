#include "elements/factory/doors.h"

#include "elements/factory/claims.h"
#include "kernel/router.h"

namespace sluice {

Doors::Doors(Run& run, Claims& claims) : run_(run), claims_(claims) {
    timer_.owner = this;
    timer_.phase = Phase::patience;
}

void Doors::plan(const std::vector<Needs*>& all) {
    Flow& flow = run_.flow();
    std::vector<Needs*> needs_of(run_.elements().size());
    for (Needs* needs : all) {
        if (needs->station != nullptr) {
            needs_of[needs->station->index()] = needs;
        }
    }
    std::vector<Holder*> holders(flow.holders().begin(), flow.holders().end());
    std::ranges::stable_sort(holders, {}, [&](const Holder* each) { return flow.position(*each).level; });
    std::vector<uint32_t> depths(needs_of.size());
    for (const Holder* holder : holders) {
        Needs* needs = needs_of[holder->index()];
        const uint32_t depth = depths[holder->index()];
        for (Link* link : flow.inputs(*holder)) {
            uint32_t& above = depths[link->from->owner->index()];
            above = std::max(above, depth + (needs != nullptr ? 1 : 0));
            if (needs != nullptr) {
                add_door(*link, *needs, depth);
            }
        }
    }
    flow.set_lookout(*this);
}

void Doors::add_door(Link& link, Needs& needs, uint32_t depth) {
    Outlet& outlet = *link.from;
    doors_.resize(std::max<size_t>(doors_.size(), outlet.links().back().order + 1));
    lines_.resize(doors_.size());
    Line*& line = lines_[outlet.first_link->order];
    if (line == nullptr) {
        line = run_.arena().make<Line>(Line{.outlet = &outlet, .many = outlet.overtake && outlet.item_decides});
        outlet.followed = true;
    }
    line->contested = line->contested || needs.contested;
    Router::leave_calls_to(*needs.station);
    doors_[link.order] = run_.arena().make<Door>(Door{&link, &needs, line, depth});
}

// Asking.

[[gnu::flatten]] bool Doors::admits(Item& item, const Link& link) {
    if (link.order >= doors_.size() || doors_[link.order] == nullptr || doors_[link.order]->link != &link) {
        return true;  // A vehicle sets it down, and it asks from inside.
    }
    Door& door = *doors_[link.order];
    Line& line = *door.line;
    // What may yet come between this answer and the move must see the claim.
    const bool crowded = line.contested && run_.flow().any_marked();
    if (!hearing_) {
        ++round_;
        if (crowded) {
            hear_everyone(&line);
        }
        if (line.many && !line.heard && link.from->ready.first()->next != nullptr) {
            hear(line);
            line.heard = true;
        }
    }
    if (!line.many || !(hearing_ || line.heard)) {
        while (!line.waiting.empty() && line.waiting.back()->item != &item) {
            claims_.release(*line.waiting.back());  // Its item is no longer the first.
        }
    }
    Claim& claim = claim_at(door, item);
    if (line.many && (hearing_ ? is_outranked_in_line(door, claim) : line.heard && claim.seen != line.look)) {
        return false;
    }
    claim.seen = line.look;
    if (claim.status == Claim::Status::dormant) {
        stamp(door, claim);
    }
    const bool granted = !hearing_ && claims_.fits(claim) && !(crowded && defers(claim));
    if ((crowded || !granted) && claim.status == Claim::Status::dormant) {
        wait(claim);
    }
    return granted;
}

/// Also ends what is left of the item's earlier visits.
Claim& Doors::claim_at(Door& door, Item& item) {
    for (Claim *claim = claims_.first_of(item), *next = nullptr; claim != nullptr; claim = next) {
        next = claim->next;
        if (claim->door == nullptr) {
            continue;
        }
        if (claim->door->line != door.line || claim->visit != item.entered) {
            claims_.drop(*claim);
        } else if (claim->door == &door) {
            return *claim;
        }
    }
    Claim& claim = claims_.make(*door.needs, &item);
    claim.door = &door;
    claim.visit = item.entered;
    claim.seen = 0;
    return claim;
}

/// Of items that need the same things, one goes ahead of the sender's own order only by a higher priority.
bool Doors::is_outranked_in_line(Door& door, Claim& claim) {
    if (std::exchange(door.look, door.line->look) != door.line->look) {
        door.kinds.clear();
    }
    uint64_t signature = 0;
    for (Share& share : claim.shares) {
        if (claim.status == Claim::Status::dormant) {
            share.pool->aim(share);
        }
        signature = signature * 1'000'003 + (share.units == 0 ? 0 : share.unit + 2);
    }
    const auto kind = std::ranges::find(door.kinds, signature, &Door::Kind::signature);
    if (kind == door.kinds.end()) {
        door.kinds.push_back({signature, claim.priority});
        return false;
    }
    const bool outranked = claim.priority <= kind->priority;
    kind->priority = std::max(kind->priority, claim.priority);
    return outranked;
}

/// An item that stood behind others while they asked has been asking as long as it has been there.
void Doors::stamp(Door& door, Claim& claim) const {
    const Item& item = *claim.item;
    if (door.waiting == 0 && door.until != run_.now()) {
        door.since = run_.now();
        door.round = round_;
    }
    door.until = run_.now();
    claim.asked = claim.waits_since = std::max(item.ready, door.since);
    claim.round = item.ready == run_.now() ? round_ : (item.ready <= door.since ? door.round : 0);
    claim.depth = door.depth;
    claim.ready = door.needs->takes_listed ? 0 : item.ready;
    claim.tie = uint64_t{door.link->order} << 40 | item.id;
}

void Doors::wait(Claim& claim) {
    if (const Share* share = Claims::hopeless_share(claim)) {
        const Outlet& outlet = *claim.door->link->from;
        if (outlet.link_count == 1 && !outlet.drops && !claim.item->pending()) {
            Claims::fail_hopeless(*share);
        }
        return;  // It can leave another way, and must not hold up others meanwhile.
    }
    claims_.enlist(claim);
    remember(claim);
}

void Doors::remember(Claim& claim) {
    ++claim.door->waiting;
    ++claim.needs->waiting_outside;
    claim.door->line->waiting.push_back(&claim);
}

void Doors::forget(Claim& claim) {
    Door& door = *claim.door;
    std::vector<Claim*>& waiting = door.line->waiting;
    *std::find(waiting.rbegin(), waiting.rend(), &claim) = waiting.back();
    waiting.pop_back();
    --door.waiting;
    --claim.needs->waiting_outside;
    door.until = door.needs->site.now();
}

// Following the polls.

void Doors::on_crowd(Outlet& outlet) {
    if (Line& line = line_of(outlet); line.contested && !std::exchange(line.unheard, true)) {
        unheard_.push_back(&line);
    }
}

void Doors::before_look(Outlet& outlet) {
    Line& line = line_of(outlet);
    line.look = ++looks_;
    line.heard = false;
}

void Doors::after_look(Outlet& outlet) {
    Line& line = line_of(outlet);
    for (size_t index = line.waiting.size(); index-- > 0;) {
        if (line.waiting[index]->seen != line.look) {
            claims_.release(*line.waiting[index]);
        }
    }
}

void Doors::on_leave(Link& link, Item& item) {
    const bool carried = run_.flow().details(link).carrier != nullptr;
    for (Claim *claim = claims_.first_of(item), *next = nullptr; claim != nullptr; claim = next) {
        next = claim->next;
        if (claim->door != nullptr && claim->door->link == &link) {
            claim->entering = true;
            if (carried) {
                claim->sent_at = run_.now();
                claims_.release(*claim);
                poll_waiting(*link.to);  // The place that is set aside for it may be the last.
            }
        } else if (claim->door != nullptr) {
            claims_.drop(*claim);
        }
    }
}

void Doors::hear(Line& line) {
    hearing_ = true;
    Router(*line.outlet).choose();
    hearing_ = false;
}

void Doors::hear_everyone(const Line* except) {
    if (Outlet* only = run_.flow().only_marked(); only != nullptr && only->followed) {
        on_crowd(*only);
    }
    while (!unheard_.empty()) {
        Line& line = *unheard_.back();
        unheard_.pop_back();
        line.unheard = false;
        if (&line != except && run_.flow().is_marked(*line.outlet)) {
            hear(line);
        }
    }
}

void Doors::poll_waiting(const Holder& station) {
    for (const Link* link : run_.flow().inputs(station)) {
        if (doors_[link->order]->waiting != 0) {
            run_.flow().mark(*link->from);
        }
    }
}

void Doors::hear_again(const Holder& station) {
    if (station.content() + station.reserved() + 1 == station.capacity()) {
        for (const Link* link : run_.flow().inputs(station)) {
            if (run_.flow().is_marked(*link->from)) {
                on_crowd(*link->from);
            }
        }
    }
    wake_deferred();
}

// A station that has just finished has no room until its item has moved on, which may come late in the poll order.
// Its next item may have the highest priority, so the units wait for that move.

void Doors::note_finished(const Claim& claim) const {
    for (const Share& share : claim.shares) {
        if (Pool& pool = *share.pool; pool.ranked && !claim.needs->station->has_room()) {
            if (std::exchange(pool.returned_at, run_.now()) != run_.now()) {
                pool.returners.clear();
            }
            pool.returners.push_back(claim.needs->station);
        }
    }
}

bool Doors::defers(const Claim& claim) {
    Outlet& outlet = *claim.door->link->from;
    const auto is_about_to_ask = [&](Holder& station) {
        const Outlet& out = station.outlet();
        return !station.has_room() && run_.flow().is_marked(out) && &out != &outlet && !out.ready.empty() &&
               std::ranges::any_of(out.links(), &Holder::has_room, &Link::to);
    };
    if (outlet.link_count != 1 || outlet.drops) {
        return false;  // The item would go elsewhere instead of waiting.
    }
    for (const Share& share : claim.shares) {
        std::vector<Holder*>& returners = share.pool->returners;
        while (!returners.empty() && (share.pool->returned_at != run_.now() || !is_about_to_ask(*returners.back()))) {
            returners.pop_back();
        }
        if (share.chosen && !returners.empty()) {
            deferred_.push_back(&outlet);
            if (!timer_.pending()) {
                run_.schedule(timer_, run_.now(), 0);  // In case that item cannot leave after all.
            }
            return true;
        }
    }
    return false;
}

void Doors::wake_deferred() {
    for (Outlet* outlet : deferred_) {
        run_.flow().mark(*outlet);
    }
    deferred_.clear();
}

// The replication.

void Doors::reset() {
    for (Door* door : doors_) {
        if (door != nullptr) {
            door->waiting = door->needs->waiting_outside = 0;
            door->until = -1;
            door->line->waiting.clear();
            door->line->unheard = false;
        }
    }
    unheard_.clear();
    deferred_.clear();
    timer_.state = Timer::State::idle;
    round_ = 0;
    hearing_ = false;
}

void Doors::save(Archive& archive) {
    archive("round", round_);
    for (Door* door : doors_) {
        if (door != nullptr) {
            archive.enter("door", door->link->order);
            archive.ticks("since", door->since);
            archive("round", door->round);
            archive("until", door->until);
            archive.leave();
        }
    }
}

void Doors::save_reference(Archive& archive, Door*& door) {
    int64_t order = door != nullptr ? int64_t{door->link->order} : -1;
    archive("door", order);
    archive.require(order < std::ssize(doors_), "a claim is made along a connection that the model lacks");
    door = order < 0 ? nullptr : doors_[static_cast<size_t>(order)];
}

}  // namespace sluice
