// One request for resources, from the asking to the return.
#pragma once

#include <sluice/element.h>

#include <tuple>
#include <vector>

#include "elements/factory/heap.h"

namespace sluice {

class Needs;
class Pool;
struct Claim;
struct Door;
struct Need;

/// What a claim asks of one pool. A need with alternatives has a share for each, and one of them is chosen.
struct Share {
    static constexpr int32_t no_unit = -1;

    Claim* claim;
    const Need* need;
    Pool* pool;
    int32_t units;
    int32_t unit = no_unit;  ///< Of numbered units: the one that it waits for, or the first that it holds.
    uint32_t position = 0;
    bool chosen = false;  ///< Once the claim is granted: it holds its units.
};

struct Claim {
    enum class Status : uint8_t {
        dormant,  ///< It is not asking now, and remembers what was evaluated for this visit.
        waiting,
        granted,
        kept,  ///< What an item holds on to after the work.
    };

    // Its place in line, in order of weight.
    double priority = 0;
    Tick asked = 0;
    uint64_t round = 0;  ///< Orders the asking within an instant. Claims made together share one.
    uint32_t depth = 0;  ///< Downstream first.
    Tick ready = 0;
    uint64_t tie = 0;  ///< The order of `connect`, then the item's id.

    Status status = Status::dormant;
    bool in_use = false;
    bool entering = false;  ///< Its item is on its way in.
    bool called = false;    ///< It is to be looked at before items move.
    uint32_t index = 0;
    int32_t awaited = 0;  ///< Operators who have yet to arrive.
    uint64_t started = 0;
    uint64_t seen = 0;  ///< The last poll in which its item asked.
    Tick visit = 0;     ///< When the item entered the element from which it asks.
    Tick waits_since = 0;
    Tick sent_at = never;  ///< When its item was given to a mover. It does not wait while it travels.
    Needs* needs = nullptr;
    Item* item = nullptr;   ///< Null for a repair.
    Door* door = nullptr;   ///< Null unless it is asked from upstream.
    Claim* next = nullptr;  ///< Of the same item.
    std::vector<Share> shares;

    [[nodiscard]] bool is_ahead_of(const Claim& other) const {
        if (priority != other.priority) {
            return priority > other.priority;
        }
        return std::tie(asked, round, depth, ready, tie) <
               std::tie(other.asked, other.round, other.depth, other.ready, other.tie);
    }
};

struct ServedFirst {
    bool operator()(const Share& a, const Share& b) const { return a.claim->is_ahead_of(*b.claim); }
};

struct GivesWayFirst {
    bool operator()(const Share& a, const Share& b) const {
        return a.claim->priority != b.claim->priority ? a.claim->priority < b.claim->priority
                                                      : a.claim->started > b.claim->started;
    }
};

using ShareQueue = Heap<Share, ServedFirst>;

/// Whether its claim also wants units to keep, of which too few are free, and this share is not for those.
bool awaits_kept_units(const Share& share);

/// Such a share holds up nobody, since those who keep the units may need its resource before they can return them.
inline bool stands_aside(const Share& share) { return share.claim->shares.size() > 1 && awaits_kept_units(share); }

/// Whether `claim` must let another in `queue` go first. An item that asks along several routes is no rival to itself.
inline bool is_behind(const ShareQueue& queue, const Claim& claim) {
    const auto is_rival = [&](const Share& other) {
        return (claim.door == nullptr || other.claim->item != claim.item) && !stands_aside(other);
    };
    return !queue.empty() && queue.any([&](const Share& other) { return other.claim->is_ahead_of(claim); }, is_rival);
}

/// Visits every share in `queue` that may be next.
template <class Visit>
void each_foremost(const ShareQueue& queue, const Visit& visit) {
    queue.descend([&](Share& share) {
        visit(share);
        return stands_aside(share);
    });
}

/// What becomes of work that loses its place or its resources.
enum class Interruption : uint8_t { none, resume, restart };

/// Whoever works with resources.
class Claimant {
public:
    /// All that it needs is there.
    virtual void on_granted(Claim& claim) = 0;
    /// It has lost its units and is waiting again. It may not have been told of the grant yet.
    virtual void on_interrupted(Claim& claim, Interruption rule) = 0;
    /// For a snapshot: whether it has the work that the claim is for.
    [[nodiscard]] virtual bool has_work_for(const Claim& claim) const = 0;

protected:
    ~Claimant() = default;
};

}  // namespace sluice
