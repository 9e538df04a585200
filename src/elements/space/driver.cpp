#include "elements/space/driver.h"

#include <algorithm>

#include "elements/space/mover.h"
#include "elements/space/network.h"

namespace sluice {

void Driver::configure(PathNetwork* network, double acceleration) {
    network_ = network;
    acceleration_ = acceleration;
}

void Driver::reset(Vec position) {
    route_.assign(1, {.point = position});
    trip_.plan(route_, {}, acceleration_);
    started_ = 0;
    covered_ = 0;
    heading_ = {};
    claimed_ = reached_ = nodes_freed_ = kept_ = 0;
    node_ = -1;
    holds_node_ = false;
    wanted = {-1, -1};
}

void Driver::begin_route() {
    heading_ = heading_on(last());
    covered_ += route_.back().along;
    route_[0].point = route_.back().point;
    claimed_ = reached_ = nodes_freed_ = kept_ = 0;
}

void Driver::add_point(Vec point, double speed, int32_t node) {
    const Waypoint& before = route_.back();
    route_.push_back(
        {.point = point, .along = before.along + norm(point - before.point), .limit = speed, .node = node});
}

void Driver::head_straight_for(Vec to, double speed) {
    // The commonest leg is written in place: a waypoint that is built and then copied stalls on its own stores.
    begin_route();
    route_.resize(2);
    Waypoint& end = route_[1];
    end.point = to;
    end.along = norm(to - route_[0].point);
    end.limit = speed;
    end.edge = end.node = -1;
    claimed_ = 1;
    plan({});
}

void Driver::head_for(Vec to, Body* body, double speed) {
    if (network_ == nullptr || to == destination()) {
        head_straight_for(to, speed);
        return;
    }
    const int32_t entry = node_ >= 0 ? node_ : network_->nearest_node(destination());
    begin_route();
    route_.resize(1);
    add_point(network_->point_of(entry), speed, entry);
    network_->add_way(entry, body != nullptr ? network_->nearest_node(*body) : network_->nearest_node(to), speed,
                      route_);
    kept_ = last();
    add_point(to, speed);
    claimed_ = holds_node_ ? 1 : 0;
    extend_claim();
    plan({});
}

void Driver::extend_claim() {
    while (claimed_ < last() && !network_->is_limited(route_[claimed_ + 1])) {
        ++claimed_;
    }
}

void Driver::plan(const Trip::Progress& from) {
    started_ = mover_.clock();
    trip_.plan(std::span(route_).first(claimed_ + 1), from, acceleration_);
    mover_.body().moved();
}

[[gnu::noinline]] void Driver::go_on() {
    const Trip::Progress progress = trip_.at(mover_.clock() - started_);
    ++claimed_;
    extend_claim();
    plan(progress);
    mover_.look_again();
}

/// An edge is given up at its end, and a node on leaving it.
[[gnu::noinline]] void Driver::free_behind() {
    const Tick elapsed = mover_.clock() - started_;
    while (reached_ < claimed_ && route_[reached_ + 1].due <= elapsed) {
        network_->free_edge(mover_, route_[++reached_].edge);
    }
    for (; nodes_freed_ <= reached_ && nodes_freed_ < std::min(claimed_, kept_); ++nodes_freed_) {
        network_->free_node(mover_, route_[nodes_freed_].node);
    }
}

Tick Driver::drive() {
    if (kept_ == 0) {
        return std::max<Tick>(trip_.duration() - (mover_.clock() - started_), 0);
    }
    free_behind();
    while (claimed_ < last() && mover_.clock() - started_ >= trip_.braking() &&
           network_->claim(mover_, route_[claimed_ + 1].edge, route_[claimed_ + 1].node)) {
        go_on();
        free_behind();
    }
    const Tick elapsed = mover_.clock() - started_;
    if (reached_ == last()) {
        node_ = route_[kept_].node;
        holds_node_ = true;
        return 0;
    }
    if (reached_ == claimed_) {
        network_->check_gridlock(mover_);
        return never;
    }
    size_t next = reached_ + 1;
    while (next < claimed_ && !network_->is_limited(route_[next])) {
        ++next;
    }
    const bool will_ask = claimed_ < last() && elapsed < trip_.braking();
    return (will_ask ? std::min(trip_.braking(), route_[next].due) : route_[next].due) - elapsed;
}

bool Driver::cut_short() {
    const Trip::Progress progress = trip_.at(mover_.clock() - started_);
    const double halt = progress.along + progress.speed * progress.speed / (2 * acceleration_);
    if (kept_ == 0) {
        if (halt >= route_.back().along) {
            return false;
        }
        route_[1].point = route_[0].point + direction_on(1) * halt;
        route_[1].along = halt;
    } else {
        // At a node, and not short of one that it has claimed.
        size_t end = claimed_;
        while (end > reached_ + 1 && route_[end - 1].along >= halt && !network_->is_limited(route_[end])) {
            --end;
        }
        if (end > kept_) {
            return false;
        }
        leave_line();
        route_.resize(end + 1);
        claimed_ = kept_ = end;
    }
    plan(progress);
    return true;
}

void Driver::pull_aside() {
    if (std::exchange(holds_node_, false)) {
        network_->free_node(mover_, node_);
    }
}

void Driver::leave_line() {
    if (in_line()) {
        network_->leave_line(mover_);
    }
}

bool Driver::stands_in_line() const { return in_line() && reached_ == claimed_; }

Vec Driver::direction_on(size_t leg) const {
    return (route_[leg].point - route_[leg - 1].point) * (1 / (route_[leg].along - route_[leg - 1].along));
}

Vec Driver::position(Tick clock) const {
    if (clock - started_ >= trip_.duration()) {
        return route_[claimed_].point;
    }
    const Trip::Progress progress = trip_.at(clock - started_);
    if (progress.until == never) {
        return route_[progress.leg].point;
    }
    const Waypoint& before = route_[progress.leg - 1];
    return before.point + direction_on(progress.leg) * (progress.along - before.along);
}

Vec Driver::heading_on(size_t leg) const {
    for (; leg > 0; --leg) {
        if (const Vec step = route_[leg].point - route_[leg - 1].point; step.x != 0 || step.y != 0) {
            return step;
        }
    }
    return heading_;
}

Vec Driver::heading(Tick clock) const { return heading_on(trip_.at(clock - started_).leg); }

Glide Driver::glide(Tick clock) const {
    const Trip::Progress progress = trip_.at(clock - started_);
    if (progress.until == never) {
        return {};
    }
    const Vec direction = direction_on(progress.leg);
    return {direction * progress.speed, direction * progress.acceleration, after(started_, progress.until)};
}

Vec Driver::turning_off_for(Body& body) {
    return network_ != nullptr ? network_->point_of(network_->nearest_node(body)) : body.pose().position;
}

double Driver::distance_to(Vec to, Body* body, Tick clock) {
    const Vec here = position(clock);
    if (network_ == nullptr || here == to) {
        return norm(to - here);
    }
    const int32_t entry = node_ >= 0 && here == destination() ? node_ : network_->nearest_node(here);
    const int32_t exit = body != nullptr ? network_->nearest_node(*body) : network_->nearest_node(to);
    return norm(network_->point_of(entry) - here) + network_->distance(entry, exit) +
           norm(to - network_->point_of(exit));
}

void Driver::save(Archive& archive) {
    const auto has_part = [&](int32_t edge, int32_t node, int32_t zone) {
        return network_ != nullptr ? network_->has(edge, node, zone) : std::max({edge, node, zone}) < 0;
    };
    archive.sequence("route", route_, [&](Waypoint& waypoint) {
        save_point(archive, "point", waypoint.point);
        archive.within("along", waypoint.along, 0, std::numeric_limits<double>::infinity());
        archive.within("limit", waypoint.limit, 0, std::numeric_limits<double>::infinity());
        archive.ticks("due", waypoint.due);
        archive("edge", waypoint.edge);
        archive("node", waypoint.node);
        archive.require(has_part(waypoint.edge, waypoint.node, -1), "a route leaves its network");
    });
    archive.require(!route_.empty() && std::ranges::is_sorted(route_, {}, &Waypoint::along), "a route goes backward");
    archive.enter("trip", 0);
    trip_.save(archive, route_.size());
    archive.leave();
    archive.ticks("started", started_);
    archive("covered", covered_);
    save_point(archive, "heading", heading_);
    archive("claimed", claimed_);
    archive("reached", reached_);
    archive("nodes_freed", nodes_freed_);
    archive("kept", kept_);
    archive("node", node_);
    archive("holds_node", holds_node_);
    archive("wanted_edge", wanted[0]);
    archive("wanted_node", wanted[1]);
    archive.require(std::max({claimed_, reached_, kept_}) <= last() &&
                        has_part(-1, node_, std::max(wanted[0], wanted[1])) &&
                        (network_ != nullptr || (kept_ == 0 && !holds_node_)),
                    "a mover is off its route");
}

}  // namespace sluice
