// The units of one resource: who holds them, and who waits.
#pragma once

#include <sluice/holder.h>
#include <sluice/occupancy.h>

#include "elements/factory/numbered_units.h"

namespace sluice {

class Claims;

/// An element that `needs` can name.
class Provider {
public:
    virtual Pool& pool() = 0;
    /// The number of units in use, or on duty, has changed.
    virtual void on_use() {}

protected:
    ~Provider() = default;
};

/// Brings granted units to the work, as an operator who walks there does.
class Escort {
public:
    /// Answer with one `Claims::arrived`, now or later.
    virtual void call(Claim& claim, Element& site, int32_t units) = 0;
    /// The work has ended or is interrupted, perhaps before they have arrived.
    virtual void dismiss(Claim& claim) = 0;

protected:
    ~Escort() = default;
};

/// It only keeps count. `Claims` decides who gets what, and resets and saves it.
class Pool {
public:
    explicit Pool(Provider& provider) : provider_(provider) {}

    // Loading.

    /// A capacity that varies starts each replication at 0.
    void attach(Element& owner, int32_t capacity = 1, bool varies = false);
    void set_escort(Escort& escort) { escort_ = &escort; }
    void set_rules(Interruption preempt, Interruption at_shift_end);
    void number_units(Arena& arena);

    // For its owner.

    void set_capacity(int32_t capacity);
    /// While it is stopped it grants nothing, as if its capacity were 0.
    void set_stopped(bool stopped);
    [[nodiscard]] int32_t capacity() const { return capacity_; }
    [[nodiscard]] int32_t in_use() const { return in_use_; }
    /// Below 0 during overtime.
    [[nodiscard]] int32_t free() const { return numbered_ != nullptr ? numbered_->free() : open_ - in_use_; }
    void report(Results& results) const;

    // For `Claims`.

    [[nodiscard]] Element& owner() const { return *owner_; }
    [[nodiscard]] std::string_view name() const { return owner_->name(); }
    [[nodiscard]] Escort* escort() const { return escort_; }
    [[nodiscard]] Interruption preempt() const { return preempt_; }
    [[nodiscard]] bool varies() const { return varies_; }
    [[nodiscard]] bool is_too_small_for(int32_t units) const { return !varies_ && units > capacity_; }
    [[nodiscard]] bool interrupts() const {
        return preempt_ != Interruption::none || at_shift_end_ != Interruption::none;
    }
    [[nodiscard]] bool has_unit(int32_t unit) const {
        return unit == Share::no_unit || (numbered_ != nullptr && unit >= 0 && unit < numbered_->size());
    }
    /// Its units are all alike, and none is taken by force.
    [[nodiscard]] bool is_plain() const { return numbered_ == nullptr && preempt_ == Interruption::none; }

    /// Settles which numbered unit, if any, a share that is not in line will ask for.
    void aim(Share& share) const { share.unit = numbered_ != nullptr ? numbered_->wanted_by(share) : Share::no_unit; }
    void enqueue(Share& share);
    void dequeue(Share& share);
    /// Visits the first in each of its lines that there may be something for.
    template <class Visit>
    void each_hopeful(Visit visit) const {
        const auto consider = [&](Share& share) {
            if (free() > 0 ||
                (preempt_ != Interruption::none && !holders_.empty() && gives_way(holders_.top(), share))) {
                visit(*share.claim);
            }
        };
        each_foremost(queue_, consider);
        if (numbered_ != nullptr) {
            numbered_->each_first(consider);
        }
    }

    /// Those who wait for any unit, in no particular order.
    [[nodiscard]] const std::vector<Share*>& waiting() const { return queue_.entries(); }
    [[nodiscard]] bool is_turn_of(const Share& share) const {
        return !is_behind(queue_, *share.claim) &&
               (share.unit == Share::no_unit || numbered_->is_for(share.unit, *share.claim));
    }
    /// How many more units would have to come free for it.
    [[nodiscard]] int32_t lacks(const Share& share) const {
        return numbered_ == nullptr ? share.units + promised - (open_ - in_use_) : lacks_numbered(share);
    }
    [[nodiscard]] bool can_preempt_for(const Share& share) const;
    /// The next to give way to it.
    [[nodiscard]] Claim& victim_of(const Share& share) const;
    void take(Share& share);
    void give_back(Share& share);
    void count_wait(Tick wait);
    void count_interruption() { ++interrupted_; }

    void reset();
    void clear_statistics();
    void save(Archive& archive);
    /// After a snapshot is read: `share` holds its units; then, once all do, the model's capacity applies.
    void restore(Share& share);
    void finish_loading(const Archive& archive);

    int32_t promised = 0;           ///< To other needs of the claim that is being looked at.
    bool ranked = false;            ///< Some who need it have a priority.
    bool kept_with_others = false;  ///< Some keep it who need another resource too.
    /// Stations that have returned units at the instant `returned_at`.
    std::vector<Holder*> returners;
    Tick returned_at = 0;

private:
    static bool gives_way(const Share& holder, const Share& share) {
        return holder.claim->priority < share.claim->priority;
    }
    [[nodiscard]] bool may_lose(const Share& share) const;
    [[nodiscard]] int32_t lacks_numbered(const Share& share) const;
    void set_open();
    void open();
    void end_overtime();
    void account();
    void measure();

    int32_t open_ = 0;  // The capacity, or 0 while it is stopped.
    int32_t in_use_ = 0;
    int64_t restored_ = 0;  // The units that the claims in a snapshot hold.
    int32_t capacity_ = 0;
    bool varies_ = false;
    bool stopped_ = false;
    Interruption preempt_ = Interruption::none;
    Interruption at_shift_end_ = Interruption::none;
    ShareQueue queue_;
    Heap<Share, GivesWayFirst> holders_;  // Only those who can lose their units.
    NumberedUnits* numbered_ = nullptr;
    Escort* escort_ = nullptr;
    Provider& provider_;
    Element* owner_ = nullptr;
    Claims* claims_ = nullptr;

    Occupancy occupancy_;
    int64_t granted_ = 0;
    int64_t interrupted_ = 0;
    double wait_sum_ = 0;
    Tick longest_wait_ = 0;
};

}  // namespace sluice
