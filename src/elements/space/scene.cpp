#include <sluice/holder.h>

#include <algorithm>

#include "elements/space/body.h"

namespace sluice {
namespace {

/// Makes no Body for an element that has none, so that looking at a large model costs no memory.
template <class Use>
auto with_body(Element& element, Use use) {
    if (Body* body = element.run().service<Space>().find(element)) {
        return use(*body);
    }
    Body plain(element);
    return use(plain);
}

/// Items stand in rows from the front. They stack up within a given size, and else the line grows backwards.
Pose pose_in_rows(const Body& body, size_t rank) {
    constexpr double pitch = item_side * 1.2;
    const Vec size = body.size();
    const bool waits = body.element.type().traits.buffers;
    const auto fitting = [](double length) { return static_cast<size_t>(std::clamp(length / pitch, 1.0, 1e6)); };
    const size_t across = fitting(size.y);
    const size_t along = fitting(size.x);
    const size_t rows = waits && !body.given_size ? SIZE_MAX : along;
    const auto middle = [](size_t count, size_t index) {
        return (static_cast<double>(count - 1) / 2 - static_cast<double>(index)) * pitch;
    };
    const size_t layer = rank / across / rows;
    return {{middle(along, rank / across % rows), middle(across, rank % across),
             (waits ? 0 : size.z) + static_cast<double>(layer) * item_side},
            {}};
}

Pose pose_inside(Body& body, const Item& item, size_t rank) {
    const std::optional<Pose> own = body.spatial != nullptr ? body.spatial->locate_item(item) : std::nullopt;
    return body.pose() * (own ? *own : pose_in_rows(body, rank));
}

/// Those that await a carrier, then those that are ready, then the rest, for as long as `visit` gives true.
template <class Visit>
void each_in_line(Holder& holder, Visit visit) {
    Item* rest = holder.held().first();
    Item* oldest = nullptr;
    for (; rest != nullptr && rest->awaits_carrier(); rest = rest->next) {
        oldest = rest;
    }
    int32_t left = holder.content();
    const auto walk = [&](Item* item, Item* Item::* step) {
        for (; item != nullptr && left > 0; item = item->*step) {
            left = visit(*item) ? left - 1 : 0;
        }
    };
    walk(oldest, &Item::previous);
    for (size_t index = 0; index < holder.outlet_count(); ++index) {
        walk(holder.outlet(index).ready.first(), &Item::next);
    }
    walk(rest, &Item::next);
    if (left > 0) {  // A type may keep items in lists of its own.
        holder.each_item([&](Item& item) {
            if (item.list == Item::unlisted && left > 0 && !visit(item)) {
                left = 0;
            }
        });
    }
}

}  // namespace

Look look_of(Element& element) {
    return with_body(element, [](Body& body) {
        Look look{.placed = body.placed,
                  .moves = body.carrier != nullptr,
                  .draws = body.on_draw || body.spatial != nullptr,
                  .size = body.size(),
                  .shape = body.shape,
                  .color = body.color,
                  .parent = body.parent != nullptr ? &body.parent->element : nullptr,
                  .spheres = body.spheres,
                  .tracks = {}};
        if (body.spatial != nullptr) {
            body.spatial->describe(look);
        }
        return look;
    });
}

Pose pose_of(Element& element) {
    return with_body(element, [](Body& body) { return body.pose(); });
}

Pose pose_of(Item& item) {
    auto& holder = static_cast<Holder&>(*item.owner);
    return with_body(holder, [&](Body& body) {
        size_t rank = 0;
        if (body.spatial == nullptr || !body.spatial->locate_item(item)) {
            each_in_line(holder, [&](const Item& each) { return &each != &item && ++rank != 0; });
        }
        return pose_inside(body, item, rank);
    });
}

void each_placed_item(Holder& holder, const std::function<void(const PlacedItem&)>& visit, size_t most) {
    if (holder.content() == 0 || most == 0) {
        return;
    }
    with_body(holder, [&](Body& body) {
        size_t rank = 0;
        const double side = body.spatial != nullptr ? body.spatial->item_size() : item_side;
        each_in_line(holder, [&](const Item& item) {
            visit({&item, pose_inside(body, item, rank), {side, side, side}});
            return ++rank < most;
        });
    });
}

Drawing drawing_of(Element& element) {
    auto& space = element.run().service<Space>();
    Drawing drawing;
    if (const auto* spatial = dynamic_cast<Spatial*>(&element)) {
        spatial->draw(drawing);
    }
    if (const Body* body = space.find(element); body != nullptr && body->on_draw) {
        space.canvas = &drawing;
        try {
            body->on_draw({element.now()});
        } catch (const RunError& error) {
            drawing.error = error.cause;
        }
        space.canvas = nullptr;
    }
    return drawing;
}

}  // namespace sluice
