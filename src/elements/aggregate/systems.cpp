#include "elements/aggregate/systems.h"

#include <numeric>

namespace sluice {

void Systems::add(AggregateBody& body) {
    body.rank = static_cast<uint32_t>(bodies_.size());
    bodies_.push_back(&body);
}

bool Systems::form() {
    if (std::exchange(formed_, true)) {
        return !systems_.empty();
    }
    const auto lacks_law = [](const Coordinate* each) { return each->moves() && each->formula.op == nullptr; };
    if (std::ranges::any_of(bodies_,
                            [&](const auto* body) { return std::ranges::any_of(body->coordinates, lacks_law); })) {
        return false;
    }
    // Each group is led by its first member.
    std::vector<uint32_t> leaders(bodies_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](uint32_t rank) {
        while (leaders[rank] != rank) {
            rank = leaders[rank] = leaders[leaders[rank]];
        }
        return rank;
    };
    for (const AggregateBody* body : bodies_) {
        for (const Reads* reads : body->reads) {
            for (const Motion* motion : reads->motions) {
                if (const auto* other = dynamic_cast<const AggregateBody*>(motion)) {
                    const auto [first, second] = std::minmax({leader_of(body->rank), leader_of(other->rank)});
                    leaders[second] = first;
                }
            }
        }
    }
    std::vector<std::vector<AggregateBody*>> groups(bodies_.size());
    for (AggregateBody* body : bodies_) {
        groups[leader_of(body->rank)].push_back(body);
    }
    for (std::vector<AggregateBody*>& members : groups) {
        if (!members.empty()) {
            systems_.push_back(run_.arena().make<System>(run_, steppers_, std::move(members)));
        }
    }
    return true;
}

void Systems::save(Archive& archive) {
    for (System* system : systems_) {
        archive(system->first_member().element.name(), *system);
    }
}

}  // namespace sluice
