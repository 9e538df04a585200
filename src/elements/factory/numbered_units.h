// The units of a resource, one by one, for items that ask for the same one again.
#pragma once

#include <list>
#include <vector>

#include "elements/factory/claim.h"

namespace sluice {

/// Units count from 0, and those below the capacity are on duty. The one that has been free longest is used first.
class NumberedUnits {
public:
    static constexpr int32_t most = 1'000'000;

    void reset();
    /// Shares that waited for a unit which goes off duty are added to `displaced`, and wait for none.
    void set_capacity(int32_t capacity, std::vector<Share*>& displaced);

    /// The unit on duty that served the share's item before, if it asks for that.
    [[nodiscard]] int32_t wanted_by(const Share& share) const;
    [[nodiscard]] bool is_for(int32_t unit, const Claim& claim) const {
        return unit < capacity_ && !is_behind(units_[unit].queue, claim);
    }
    [[nodiscard]] Share* holder(int32_t unit) const { return units_[unit].holder; }
    [[nodiscard]] int32_t size() const { return static_cast<int32_t>(units_.size()); }
    [[nodiscard]] int32_t free() const { return static_cast<int32_t>(free_.size()); }
    /// How many free units are for `claim`, counting no further than `enough`.
    [[nodiscard]] int32_t free_for(const Claim& claim, int32_t enough) const;
    /// How many of those that `share` holds would be.
    [[nodiscard]] int32_t held_for(const Share& share, const Claim& claim) const;
    /// A share that holds a unit which is off duty, and does not keep it; or null. `unit` is where to go on from.
    [[nodiscard]] Share* next_in_overtime(int32_t& unit) const;

    void enqueue(Share& share);
    void dequeue(Share& share);
    template <class Visit>
    void each_first(Visit visit) const {
        for (const int32_t unit : awaited_) {
            each_foremost(units_[unit].queue, visit);
        }
    }

    void take(Share& share);
    void give_back(Share& share);
    /// After `save` has read a snapshot: `share` holds the units from `share.unit` on.
    void restore(Share& share);
    void save(Archive& archive);

private:
    struct Unit {
        std::list<int32_t>::iterator node;
        Share* holder = nullptr;
        int32_t next = Share::no_unit;  // Of the same holder.
        ShareQueue queue;
    };

    void grow(size_t size);
    void set_free(int32_t unit) { free_.splice(free_.end(), others_, units_[unit].node); }
    void set_unfree(int32_t unit) { others_.splice(others_.end(), free_, units_[unit].node); }

    int32_t capacity_ = 0;
    std::vector<Unit> units_;
    std::list<int32_t> free_;
    std::list<int32_t> others_;
    std::vector<int32_t> awaited_;  // Those whose queue is not empty.
};

}  // namespace sluice
