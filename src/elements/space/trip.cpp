#include "elements/space/trip.h"

#include <sluice/archive.h>

#include <algorithm>

namespace sluice {

[[gnu::noinline]] void Trip::plan(std::span<Waypoint> route, const Progress& start, double acceleration) {
    const bool instant = std::isinf(acceleration);
    const size_t first = std::max<size_t>(start.leg, 1);
    last_leg_ = route.size() - 1;
    end_ = route.back().along;
    if (instant && last_leg_ == 1 && start.along < end_) {  // One steady stretch, as most legs are.
        pieces_.resize(1);
        pieces_[0] = {0, start.along, route[1].limit, 0, 1};
        route[1].due = braking_ = duration_ = to_ticks((end_ - start.along) / route[1].limit);
        return;
    }
    pieces_.clear();
    if (!instant) {
        exits_.resize(route.size());
        exits_[last_leg_] = 0;
        for (size_t leg = last_leg_; leg > first; --leg) {
            const double length = route[leg].along - route[leg - 1].along;
            exits_[leg - 1] = std::min({route[leg].limit, route[leg - 1].limit,
                                        std::sqrt(exits_[leg] * exits_[leg] + 2 * acceleration * length)});
        }
    }
    double time = 0;
    double along = start.along;
    double speed = start.speed;
    for (size_t leg = 0; leg < route.size(); ++leg) {
        Waypoint& next = route[leg];
        if (const double length = next.along - along; leg >= first && length > 0) {
            if (instant) {
                pieces_.push_back({time, along, next.limit, 0, leg});
                time += length / next.limit;
            } else {
                const double exit = std::min(exits_[leg], std::sqrt(speed * speed + 2 * acceleration * length));
                time = add_leg(leg, time, along, next.along, speed, next.limit, exit, acceleration);
                speed = exit;
            }
            along = next.along;
        }
        next.due = to_ticks(time);
    }
    braking_ = duration_ = route.back().due;
    for (size_t index = pieces_.size(); index > 0 && pieces_[index - 1].acceleration < 0; --index) {
        braking_ = to_ticks(pieces_[index - 1].begins);
    }
}

/// Speeds up, cruises and slows down, as far as each is needed. Gives the time at the end.
double Trip::add_leg(size_t leg, double time, double from, double to, double entry, double top, double exit,
                     double acceleration) {
    constexpr double noise = 1e-9;  // Metres. A piece any shorter is left out, so that braking stays one stretch.
    const double reachable = std::sqrt(acceleration * (to - from) + (entry * entry + exit * exit) / 2);
    const double peak = std::max({std::min(top, reachable), entry, exit});
    const double rising = (peak * peak - entry * entry) / (2 * acceleration);
    const double falling = (peak * peak - exit * exit) / (2 * acceleration);
    const double level = to - from - rising - falling;
    if (rising > noise) {
        pieces_.push_back({time, from, entry, acceleration, leg});
    }
    time += (peak - entry) / acceleration;
    if (level > noise) {
        pieces_.push_back({time, from + rising, peak, 0, leg});
        time += level / peak;
    }
    if (falling > noise) {
        pieces_.push_back({time, to - falling, peak, -acceleration, leg});
    }
    return time + (peak - exit) / acceleration;
}

[[gnu::noinline]] Trip::Progress Trip::at(Tick time) const {
    if (time >= duration_ || pieces_.empty()) {
        return {.along = end_, .leg = last_leg_};
    }
    const auto next = std::upper_bound(pieces_.begin() + 1, pieces_.end(), time,
                                       [](Tick when, const Piece& each) { return when < to_ticks(each.begins); });
    const Piece& piece = *(next - 1);
    const double elapsed = to_units(time) - piece.begins;
    return {.along = piece.along + (piece.speed + piece.acceleration * elapsed / 2) * elapsed,
            .speed = std::max(piece.speed + piece.acceleration * elapsed, 0.0),
            .acceleration = piece.acceleration,
            .leg = piece.leg,
            .until = next != pieces_.end() ? to_ticks(next->begins) : duration_};
}

void Trip::save(Archive& archive, size_t waypoints) {
    archive.sequence("pieces", pieces_, [&](Piece& piece) {
        archive.within("begins", piece.begins, 0, std::numeric_limits<double>::infinity());
        archive("along", piece.along);
        archive.within("speed", piece.speed, 0, std::numeric_limits<double>::infinity());
        archive("acceleration", piece.acceleration);
        archive("leg", piece.leg);
        archive.require(piece.leg > 0 && piece.leg < waypoints, "a trip leaves its route");
    });
    archive.ticks("duration", duration_);
    archive.ticks("braking", braking_);
    archive.within("end", end_, 0, std::numeric_limits<double>::infinity());
    archive("last_leg", last_leg_);
    archive.require(last_leg_ < waypoints, "a trip leaves its route");
}

}  // namespace sluice
