// The claims in a snapshot.
#include "elements/factory/claims.h"

namespace sluice {

void Claims::save(Archive& archive) {
    archive("grants", grants_);
    archive("doors", doors_);
    archive.enter("pools", 0);
    for (Pool* pool : pools_) {
        archive(pool->name(), *pool);
    }
    archive.leave();
    store_.save(archive, "claims", [&](Claim& claim) { save_claim(archive, claim); });
    if (archive.loading()) {
        store_.each(
            [&](const Claim& claim) { archive.require(is_sound(claim), "a claim on resources is in disorder"); });
        archive.afterwards([this, &archive] { check_owners(archive); });
        store_.each([this](Claim& claim) { restore(claim); });
        for (Pool* pool : pools_) {
            pool->finish_loading(archive);
        }
    }
}

void Claims::check_owners(const Archive& archive) const {
    for (Holder* holder : run_.flow().holders()) {
        holder->each_item([&](const Item& item) {
            const Claim* claim = store_.find(item, slot_);
            archive.require(claim != nullptr ? claim->item == &item : std::isnan(item.attribute(slot_)),
                            "an item has a claim that is not its own");
        });
    }
    store_.each([&](const Claim& claim) {
        const bool active = claim.status == Claim::Status::waiting || claim.status == Claim::Status::granted;
        archive.require(!active || claim.door != nullptr || claim.needs->claimant.has_work_for(claim),
                        "resources are claimed for work that is not there");
    });
}

void Claims::save_claim(Archive& archive, Claim& claim) {
    uint32_t needs = archive.loading() ? 0 : claim.needs->id;
    archive("needs", needs);
    if (archive.loading()) {
        archive.require(needs < needs_.size(), "a claim is for needs that the model lacks");
        needs_[needs]->lay_out(claim);
    }
    archive("status", claim.status);
    archive("priority", claim.priority);
    archive("asked", claim.asked);
    archive("round", claim.round);
    archive("depth", claim.depth);
    archive("ready", claim.ready);
    archive("tie", claim.tie);
    archive("entering", claim.entering);
    archive.counter("awaited", claim.awaited);
    archive("started", claim.started);
    archive("visit", claim.visit);
    archive.ticks("sent_at", claim.sent_at);
    archive.within("waits_since", claim.waits_since, 0, run_.now());
    archive("item", claim.item);
    save_reference(archive, "next", claim.next);
    doors_.save_reference(archive, claim.door);
    for (size_t index = 0; index < claim.shares.size(); ++index) {
        archive.enter("share", index);
        archive.counter("units", claim.shares[index].units);
        archive("unit", claim.shares[index].unit);
        archive("chosen", claim.shares[index].chosen);
        archive.leave();
    }
}

bool Claims::is_sound(const Claim& claim) const {
    const auto is_sound_share = [&](const Share& share) {
        return share.units >= 0 && share.pool->has_unit(share.unit);
    };
    const bool asks = claim.status <= Claim::Status::waiting;
    if (claim.status > Claim::Status::kept || !std::ranges::all_of(claim.shares, is_sound_share) ||
        (claim.door != nullptr && (!asks || claim.door->needs != claim.needs)) ||
        (claim.item == nullptr) != (claim.needs->station == nullptr)) {
        return false;
    }
    // The claims of its item end, are all that item's, and include it.
    size_t steps = 0;
    bool found = claim.item == nullptr;
    for (const Claim* each = found ? nullptr : store_.find(*claim.item, slot_); each != nullptr; each = each->next) {
        if (!each->in_use || each->item != claim.item || ++steps > store_.size()) {
            return false;
        }
        found = found || each == &claim;
    }
    return found;
}

void Claims::restore(Claim& claim) {
    const bool waits = claim.status == Claim::Status::waiting;
    for (Share& share : claim.shares) {
        if (waits && share.units != 0) {
            share.pool->enqueue(share);
        } else if (!waits && claim.status != Claim::Status::dormant && share.chosen) {
            share.pool->restore(share);
        }
    }
    if (waits && claim.door != nullptr) {
        Doors::remember(claim);
    }
}

}  // namespace sluice
