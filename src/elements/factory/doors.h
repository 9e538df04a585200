// The claims of items that wait upstream of a station.
#pragma once

#include <sluice/holder.h>

#include <vector>

#include "elements/factory/needs.h"

namespace sluice {

class Claims;

/// An outlet from which a link leads to a station with needs.
struct Line {
    Outlet* outlet = nullptr;
    std::vector<Claim*> waiting;
    uint64_t look = 0;       ///< The latest poll.
    bool many = false;       ///< More items than the first may ask.
    bool contested = false;  ///< See `Needs::contested`.
    bool heard = false;      ///< All its items have asked in the poll under way.
    bool unheard = false;    ///< It is listed among those that may have something new to ask.
};

/// A link into a station with needs.
struct Door {
    /// The highest priority so far, in one poll, among items that need the same things.
    struct Kind {
        uint64_t signature;
        double priority;
    };

    Link* link = nullptr;
    Needs* needs = nullptr;
    Line* line = nullptr;
    uint32_t depth = 0;  ///< The most stations with needs on a way downstream.
    int32_t waiting = 0;
    // Items have been asking here without a break from `since`, in `round`, to `until`.
    Tick since = 0;
    uint64_t round = 0;
    Tick until = -1;
    uint64_t look = 0;
    std::vector<Kind> kinds;
};

/// An item asks when nothing but resources keeps it from moving. Whatever changes that has its outlet polled, and each
/// poll ends the claims that it did not renew, so none goes stale.
class Doors final : public Lookout, public Actor {
public:
    Doors(Run& run, Claims& claims);

    void plan(const std::vector<Needs*>& all);
    /// A station's `admits`.
    bool admits(Item& item, const Link& link);
    /// A place has come free in a station.
    void on_room(const Needs& needs) {
        if (needs.contested && (run_.flow().any_marked() || !deferred_.empty())) {
            hear_again(*needs.station);
        }
    }
    /// A station may have lost its last free place, and the claims of those outside then lapse.
    void check_room(const Needs& needs) {
        if (needs.waiting_outside != 0 && !needs.station->has_room()) {
            poll_waiting(*needs.station);
        }
    }
    /// Work has ended with this claim, and its station's next item may be about to ask.
    void note_finished(const Claim& claim) const;
    /// Lets the items of all outlets that are due to be polled make their claims, so that priorities can be compared.
    void hear_everyone(const Line* except = nullptr);
    uint64_t next_round() { return ++round_; }

    /// A claim with a door has joined the lines of its pools, or left them.
    static void remember(Claim& claim);
    static void forget(Claim& claim);

    void reset();
    void save(Archive& archive);
    void save_reference(Archive& archive, Door*& door);

private:
    void on_crowd(Outlet& outlet) override;
    void before_look(Outlet& outlet) override;
    void after_look(Outlet& outlet) override;
    void on_leave(Link& link, Item& item) override;
    void on_timer(Timer& /*timer*/) override { wake_deferred(); }

    [[nodiscard]] Line& line_of(const Outlet& outlet) const { return *lines_[outlet.first_link->order]; }
    void add_door(Link& link, Needs& needs, uint32_t depth);
    Claim& claim_at(Door& door, Item& item);
    static bool is_outranked_in_line(Door& door, Claim& claim);
    void stamp(Door& door, Claim& claim) const;
    void wait(Claim& claim);
    void hear(Line& line);
    void hear_again(const Holder& station);
    void poll_waiting(const Holder& station);
    bool defers(const Claim& claim);
    void wake_deferred();

    Run& run_;
    Claims& claims_;
    std::vector<Door*> doors_;  // By the order of the link.
    std::vector<Line*> lines_;  // By the order of the outlet's first link.
    std::vector<Line*> unheard_;
    std::vector<Outlet*> deferred_;
    Timer timer_;
    uint64_t round_ = 0;
    uint64_t looks_ = 0;
    bool hearing_ = false;  // The poll under way only collects claims.
};

}  // namespace sluice
