#include "elements/space/body.h"

#include <fmt/core.h>

#include <algorithm>

#include "elements/space/collisions.h"
#include "kernel/blame.h"

namespace sluice {

Body::Body(Element& its_element) : element(its_element), spatial(dynamic_cast<Spatial*>(&its_element)) {
    settled = spatial == nullptr;
    carrier = find_carrier();
}

[[gnu::noinline]] Pose Body::pose_at(Tick time) const {
    return spatial != nullptr ? spatial->locate(home(time), time) : home(time);
}

Vec Body::size() const { return given_size.value_or(spatial != nullptr ? spatial->usual_size() : Vec{1, 1, 1}); }

Body* Body::find_carrier() {
    Body* each = this;
    while (each != nullptr && (each->spatial == nullptr || !each->spatial->moves())) {
        each = each->parent;
    }
    return each;
}

Vec Body::offset(bool picking, Item* item) {
    const Offset& given = picking ? pick : place;
    Vec point = given.fixed;
    if (given.varying) [[unlikely]] {
        const std::string_view key = picking ? "pick_offset" : "place_offset";
        point = on_behalf_of(element, [&] {
            if (item == nullptr && given.varying.reads().item) {
                throw RunError(fmt::format("'{}' reads the item, but the mover has none to ask about", key));
            }
            const std::optional<Vec> found = to_point(element.run().values(), given.varying({element.now(), item}));
            if (!found) {
                throw RunError(fmt::format("'{}' is not a list of two or three finite numbers", key));
            }
            return *found;
        });
    }
    if (spatial == nullptr) {
        return point;
    }
    return picking ? spatial->pick_offset(item, point) : spatial->place_offset(item, point);
}

[[gnu::noinline]] void Body::tell_others() {
    for (Body* rider : riders) {
        rider->moved();
    }
    if (collisions != nullptr) {
        collisions->moved(collider);
    }
}

[[gnu::noinline]] Body& Space::add(Element& element) {
    bodies_.resize(std::max<size_t>(run_.elements().size(), element.index() + 1));
    return *all_.emplace_back(bodies_[element.index()] = run_.arena().make<Body>(element));
}

void Space::cover(Vec point) {
    bounds_ = bounds_.value_or(Box{point, point});
    bounds_->cover(point);
}

void Space::check(Diagnostics& /*diagnostics*/) {
    for (Element* element : run_.elements_in_order()) {
        Body* body = find(*element);
        if (body == nullptr) {
            continue;
        }
        body->carrier = body->find_carrier();
        body->settled = body->carrier == nullptr;
        body->known = body->settled ? body->pose_at(0) : body->local;
        if (body->parent != nullptr && body->parent->find_carrier() != nullptr) {
            body->parent->riders.push_back(body);
        }
        if (body->placed) {
            cover(body->known.position);
        }
    }
}

void Space::reset() {
    for (Body* body : all_) {
        body->known_at = -1;
    }
}

void announce_move(Element& element) { body_of(element).moved(); }

void save_point(Archive& archive, std::string_view name, Vec& point, size_t index) {
    archive.enter(name, index);
    archive("x", point.x);
    archive("y", point.y);
    archive("z", point.z);
    archive.leave();
}

std::optional<Vec> to_point(const Values& values, double value) {
    if (kind_of(value) != ValueKind::list) {
        return std::nullopt;
    }
    const std::vector<double>& list = values.list_of(value);
    if (list.size() < 2 || list.size() > 3 || !std::ranges::all_of(list, [](double x) { return std::isfinite(x); })) {
        return std::nullopt;
    }
    return Vec{list[0], list[1], list.size() == 3 ? list[2] : 0};
}

}  // namespace sluice
