// The quickest way along a line of points, within speed limits and a limit on acceleration.
#pragma once

#include <sluice/spatial.h>

#include <span>
#include <vector>

namespace sluice {

class Archive;

struct Waypoint {
    Vec point;
    double along = 0;   ///< Metres from the first.
    double limit = 0;   ///< The top speed on the way here from the one before.
    Tick due = 0;       ///< When the latest plan reaches it, from the start of that plan.
    int32_t edge = -1;  ///< The edge of a network that leads here, and the node that this is.
    int32_t node = -1;
};

/// Times are counted from the start of the plan.
class Trip {
public:
    struct Progress {
        double along = 0;
        double speed = 0;
        double acceleration = 0;
        size_t leg = 0;  ///< The waypoint that it is heading for, or stands at in the end.
        Tick until = never;
    };

    /// Goes from `start` to rest at the last of `route`, and notes when each is due. `acceleration` may be infinite.
    void plan(std::span<Waypoint> route, const Progress& start, double acceleration);

    [[nodiscard]] Tick duration() const { return duration_; }
    /// When it starts to brake for the end.
    [[nodiscard]] Tick braking() const { return braking_; }
    [[nodiscard]] Progress at(Tick time) const;
    void save(Archive& archive, size_t waypoints);

private:
    struct Piece {
        double begins;  // In time units.
        double along;
        double speed;
        double acceleration;
        size_t leg;
    };

    double add_leg(size_t leg, double time, double from, double to, double entry, double top, double exit,
                   double acceleration);

    std::vector<Piece> pieces_;
    std::vector<double> exits_;  // Scratch: the top speed at each waypoint.
    Tick duration_ = 0;
    Tick braking_ = 0;
    double end_ = 0;
    size_t last_leg_ = 0;
};

}  // namespace sluice
