// What all the movers of a Run share.
#pragma once

#include <map>

#include "elements/space/fleet.h"

namespace sluice {

class Transport final : public Service {
public:
    explicit Transport(Run& run) : run_(run), valves_(run) {}

    // Loading.

    Fleet& add_fleet() { return fleets_.emplace_back(*this); }
    /// The fleet of a mover or a dispatcher, or one made for several movers. Null if `elements` are anything else.
    Fleet* fleet_of(const std::vector<Element*>& elements);
    /// Whether any errand may interrupt another.
    bool may_preempt = false;

    /// A blank one, last in the order of asking.
    Errand& new_errand();
    Errand& new_errand(const TaskSequence& sequence);
    void end(Errand& errand) { spare_.push_back(&errand); }
    void save_errand(Archive& archive, Errand*& errand);

    /// Wakes `mover` when `valve` may have opened for `item`.
    void await_valve(Mover& mover, const Expr& valve, Item& item) { valves_.await(mover, valve, item); }
    /// Fails the run if `mover` cannot unload until an item is picked up that only it, or others like it, could fetch.
    void fail_if_stuck(Mover& mover);

    [[nodiscard]] std::string_view name() const override { return "transport"; }
    void check(Diagnostics& diagnostics) override;
    void check_deadlock() override;
    void reset() override;
    void save(Archive& archive) override;

private:
    class ValveWatch final : public Watch {
    public:
        explicit ValveWatch(Run& run) : Watch(run) { keep_run_alive(); }
        void await(Mover& mover, const Expr& valve, Item& item);

        std::vector<Mover*> waiting;

    private:
        void refresh() override;
    };

    Run& run_;
    ValveWatch valves_;
    std::deque<Fleet> fleets_;
    std::map<std::vector<uint32_t>, Fleet*> arrays_;  // By the members' indices.
    std::deque<Errand> errands_;
    std::vector<Errand*> spare_;
    int64_t asked_ = 0;
};

/// The fleet of a mover or a dispatcher; else null.
Fleet* own_fleet(Element& element);

}  // namespace sluice
