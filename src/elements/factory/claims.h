// Granting resources: by priority, then in order of asking, all needs together and with no overtaking.
#pragma once

#include "elements/factory/doors.h"
#include "elements/factory/needs.h"
#include "elements/factory/pool.h"
#include "elements/factory/store.h"

namespace sluice {

/// A claim from upstream is granted when its item moves in; `Doors` keeps those up to date. A claim from inside, for a
/// repair or for interrupted work, is granted after the actions of an instant and before any item moves.
class Claims final : public Service {
public:
    explicit Claims(Run& run);

    void add(Pool& pool) { pools_.push_back(&pool); }
    void add(Needs& needs);
    [[nodiscard]] Doors& doors() { return doors_; }
    Claim& at(size_t index) { return store_.at(index); }
    void save_reference(Archive& archive, std::string_view name, Claim*& claim) {
        store_.save_reference(archive, name, claim);
    }

    // For claimants.

    /// A dormant claim. `item` is null for a repair.
    Claim& make(Needs& needs, Item* item);
    /// The claim of an item that has just entered a station. Follow it with `seize`.
    Claim& entered_with(Needs& needs, Item& item);
    /// Grants it now if that can be, and else puts it in line.
    void seize(Claim& claim);
    /// Puts a dormant claim in line, as asking from now.
    void request(Claim& claim);
    /// Returns what it holds, or takes it out of line, and leaves it dormant.
    void release(Claim& claim);
    /// The same, and ends it.
    void drop(Claim& claim);
    /// Returns the units of `pool` that `item` keeps. Gives how many.
    int32_t give_back(Item& item, const Pool& pool);
    /// See `Escort`.
    void arrived(Claim& claim);

    // For pools and doors.

    [[nodiscard]] Claim* first_of(const Item& item) const { return store_.noted(item, slot_); }
    /// Whether it could be granted now. Chooses among its alternatives.
    bool fits(Claim& claim) {
        Share& share = claim.shares.front();
        if (claim.shares.size() != 1 || !share.pool->is_plain() || share.units == 0) {
            return fits(claim, 0);
        }
        share.chosen = share.pool->lacks(share) <= 0 && share.pool->is_turn_of(share);
        return share.chosen;
    }
    void enlist(Claim& claim);
    /// Has the first in line try again.
    void review(const Pool& pool);
    void interrupt(Claim& claim, Pool& by, Interruption rule);
    /// A share that exceeds a capacity which cannot change, and has no alternative; or null.
    [[nodiscard]] static const Share* hopeless_share(const Claim& claim);
    [[noreturn]] static void fail_hopeless(const Share& share);

private:
    [[nodiscard]] std::string_view name() const override { return "claims"; }
    void check(Diagnostics& diagnostics) override;
    void reset() override;
    void clear_statistics() override;
    void check_deadlock() override;
    void save(Archive& archive) override;
    void on_item_end(Item& item) override;
    void on_timer(Timer& timer) override;

    Claim& blank(Item* item);
    bool fits(Claim& claim, size_t first);
    void stamp(Claim& claim);
    void leave_lines(Claim& claim);
    void grant(Claim& claim);
    void take(Share& share, Claim*& kept);
    void return_units(Claim& claim);
    void review_all(const Claim& claim);
    void call(Claim& claim);
    void check_owners(const Archive& archive) const;
    void save_claim(Archive& archive, Claim& claim);
    [[nodiscard]] bool is_sound(const Claim& claim) const;
    void restore(Claim& claim);

    Run& run_;
    uint32_t slot_;
    uint64_t grants_ = 0;
    Store<Claim> store_;
    Doors doors_;
    Timer timer_;
    std::vector<Claim*> called_;
    std::vector<Pool*> pools_;
    std::vector<Needs*> needs_;
};

}  // namespace sluice
