// Gets a mover from one place to another, through traffic if it has a network.
#pragma once

#include <array>

#include "elements/space/body.h"
#include "elements/space/trip.h"

namespace sluice {

class Mover;
class PathNetwork;

/// It always plans to come to rest at the last waypoint that it has a claim on, and asks for the next when it would
/// have to brake. Times are on the mover's own clock, which stands while it is stopped.
class Driver {
public:
    explicit Driver(Mover& mover) : mover_(mover) {}

    void configure(PathNetwork* network, double acceleration);
    void reset(Vec position);

    /// Each starts from rest; `drive` comes next. `body` is what stands at `to`, if anything.
    void head_for(Vec to, Body* body, double speed);
    void head_straight_for(Vec to, double speed);
    /// Does what is due, and gives the time until it must be called again: 0 if it has arrived, and `never` if it
    /// stands in line.
    Tick drive();
    /// Ends the route as soon as it can stop. Gives false if that is at its end anyway.
    bool cut_short();
    /// The network has granted what it waited for.
    void go_on();
    /// Gives up its node, or its place in line.
    void pull_aside();
    void leave_line();

    [[nodiscard]] bool in_line() const { return wanted[0] >= 0 || wanted[1] >= 0; }
    [[nodiscard]] bool stands_in_line() const;
    /// Where the route ends.
    [[nodiscard]] Vec destination() const { return route_.back().point; }
    [[nodiscard]] Vec position(Tick clock) const;
    /// The level direction in which it last moved, of any length; zero if it never has.
    [[nodiscard]] Vec heading(Tick clock) const;
    /// `until` is on the mover's clock.
    [[nodiscard]] Glide glide(Tick clock) const;
    [[nodiscard]] double odometer(Tick clock) const { return covered_ + trip_.at(clock - started_).along; }
    /// Where it sets off for the offsets of `body`: the nearest node, or with no network its position.
    Vec turning_off_for(Body& body);
    /// How far it would have to travel to `to`.
    double distance_to(Vec to, Body* body, Tick clock);
    void save(Archive& archive);

    std::array<int32_t, 2> wanted{-1, -1};  ///< The zones that it is in line for; the network's to set.

private:
    void begin_route();
    void add_point(Vec point, double speed, int32_t node = -1);
    void plan(const Trip::Progress& from);
    void extend_claim();
    void free_behind();
    [[nodiscard]] Vec heading_on(size_t leg) const;
    [[nodiscard]] Vec direction_on(size_t leg) const;
    [[nodiscard]] size_t last() const { return route_.size() - 1; }

    Mover& mover_;
    PathNetwork* network_ = nullptr;
    double acceleration_ = 0;

    std::vector<Waypoint> route_{Waypoint()};
    Trip trip_;
    Tick started_ = 0;
    double covered_ = 0;  // Before this route.
    Vec heading_;         // Before this route.

    // Positions in the route.
    size_t claimed_ = 0;
    size_t reached_ = 0;
    size_t nodes_freed_ = 0;  // The first whose node may still be held.
    size_t kept_ = 0;         // The last node, which is held after the route ends; 0 if the route has none.
    int32_t node_ = -1;       // Where it last left the network, and will join it again.
    bool holds_node_ = false;
};

}  // namespace sluice
