// Who holds the edges and nodes of a network, and who waits for them.
#include <fmt/core.h>

#include <algorithm>

#include "elements/space/mover.h"
#include "elements/space/network.h"

namespace sluice {

void PathNetwork::reset() {
    for (Zone& zone : zones_) {
        zone.holders.clear();
        zone.line.clear();
    }
}

bool PathNetwork::take_wanted(Mover& mover) {
    const std::array<int32_t, 2> wanted = mover.driver().wanted;
    if (is_full(wanted[0]) || is_full(wanted[1])) {
        return false;
    }
    leave_line(mover);
    for (const int32_t zone : wanted) {
        if (zone >= 0) {
            zones_[zone].holders.push_back(&mover);
        }
    }
    return true;
}

[[gnu::noinline]] bool PathNetwork::claim(Mover& mover, int32_t edge, int32_t node) {
    Driver& driver = mover.driver();
    if (driver.in_line()) {
        return false;
    }
    driver.wanted = {zone_of_edge(edge), zone_of_node(node)};
    if (take_wanted(mover)) {
        return true;
    }
    for (const int32_t zone : driver.wanted) {
        if (zone >= 0) {
            zones_[zone].line.push_back(&mover);
        }
    }
    return false;
}

void PathNetwork::leave_line(Mover& mover) {
    for (int32_t& zone : mover.driver().wanted) {
        if (zone >= 0) {
            std::erase(zones_[std::exchange(zone, -1)].line, &mover);
        }
    }
}

[[gnu::noinline]] void PathNetwork::free_zone(Mover& mover, int32_t zone) {
    if (zone < 0) {
        return;
    }
    std::erase(zones_[zone].holders, &mover);
    for (Mover* next : zones_[zone].line) {
        if (take_wanted(*next)) {
            next->driver().go_on();
            return;
        }
    }
}

[[gnu::noinline]] void PathNetwork::check_gridlock(Mover& mover) const {
    // Gathers those that it waits for, directly or not, then drops each that has hope until none does.
    std::vector<Mover*> stuck{&mover};
    const auto is_stuck = [&](const Mover* each) { return std::ranges::find(stuck, each) != stuck.end(); };
    for (size_t index = 0; index < stuck.size(); ++index) {
        for (const int32_t zone : stuck[index]->driver().wanted) {
            for (size_t held = 0; is_full(zone) && held < zones_[zone].holders.size(); ++held) {
                if (Mover* holder = zones_[zone].holders[held];
                    holder->driver().stands_in_line() && !is_stuck(holder)) {
                    stuck.push_back(holder);
                }
            }
        }
    }
    const auto barrier = [&](Mover* each) -> const Zone* {
        for (const int32_t zone : each->driver().wanted) {
            if (is_full(zone) && std::ranges::all_of(zones_[zone].holders, is_stuck)) {
                return &zones_[zone];
            }
        }
        return nullptr;
    };
    while (!stuck.empty()) {
        const auto hopeful = std::find_if_not(stuck.rbegin(), stuck.rend(), barrier);
        if (hopeful == stuck.rend()) {
            break;
        }
        stuck.erase(std::next(hopeful).base());
    }
    if (stuck.empty()) {
        return;
    }
    constexpr size_t most_shown = 12;
    RunError error(fmt::format("deadlock: gridlock on '{}'", name()),
                   "make the edges one-way, add a passing place, raise a capacity, or use fewer movers");
    for (Mover* each : stuck) {
        if (const Zone& zone = *barrier(each); error.elements.size() < most_shown) {
            error.cause +=
                fmt::format("; {} waits for {}, held by {}", each->name(), zone.name, zone.holders[0]->name());
        }
        error.elements.emplace_back(each->name());
    }
    throw error;
}

void PathNetwork::save(Archive& archive) {
    Element::save(archive);
    for (size_t index = 0; index < zones_.size(); ++index) {
        archive.enter("zone", index);
        archive("holders", zones_[index].holders);
        archive("line", zones_[index].line);
        archive.leave();
        archive.require(
            std::ranges::count(zones_[index].holders, nullptr) + std::ranges::count(zones_[index].line, nullptr) == 0,
            "something on a network is not a mover");
    }
}

}  // namespace sluice
