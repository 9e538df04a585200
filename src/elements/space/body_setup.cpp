// The properties that give any element a place.
#include <fmt/core.h>
#include <sluice/limits.h>

#include <algorithm>

#include "elements/space/body.h"
#include "elements/space/collisions.h"

namespace sluice {
namespace {

const std::vector<PropertySpec>& place_properties() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> properties{
        {.name = "position", .kind = any, .help = "[x, y] or [x, y, z]: the centre of its base.", .unit = "m"},
        {.name = "size", .kind = any, .help = "Its [length, width, height], along its own x, y and z.", .unit = "m"},
        {.name = "rotation",
         .kind = any,
         .help = "Anticlockwise about z, or a list of turns about x, y and z.",
         .unit = "degrees"},
        {"parent", element, "The element whose frame its position and rotation are given in, and which it moves with."},
        {"shape", file, "A glTF or .3ds file to draw it with."},
        {"color", text, "The colour to draw it in: a CSS name, or \"#rrggbb\"."},
        {.name = "pick_offset",
         .kind = any,
         .help = "Where a mover loads, from its position and turned with it. It may read the item.",
         .unit = "m"},
        {.name = "place_offset", .kind = any, .help = "The same for where a mover unloads.", .unit = "m"},
        {.name = "spheres",
         .kind = list,
         .help = "What it collides with others by.",
         .fields = {{.name = "radius", .kind = number, .help = "Its radius.", .required = true, .unit = "m", .min = 0},
                    {.name = "offset", .kind = any, .help = "Its centre, in the element's frame.", .unit = "m"}}},
        {"collision_group", text, "A name for its kind, which others list in collides_with."},
        {"collides_with", any, "The groups whose contacts run its on_collision. By default, every contact does."},
        {"on_collision", hook, "Runs once, as contact begins. `other` is the element that it touches."},
        {"on_draw", hook, "Adds to its picture. It may not assign, send or draw random numbers."},
    };
    return properties;
}

/// A type may give one of these names a meaning of its own, as a batch does with `size`.
bool is_place_key(const Element& element, std::string_view key) {
    const auto usual = std::ranges::find(place_properties(), key, &PropertySpec::name);
    const PropertySpec* declared = usual != place_properties().end() ? element.type().property(key) : nullptr;
    return declared != nullptr && declared->help == usual->help;
}

bool gives_place(const Element& element, const Setup& setup) {
    return setup.given() && std::ranges::any_of(setup.node()->entries(), [&](const Entry& entry) {
               return is_place_key(element, entry.key.text());
           });
}

void refuse_point(const Setup& setup) {
    setup.error(fmt::format("{} must be two or three finite numbers",
                            setup.key().empty() ? "a point" : fmt::format("'{}'", setup.key())),
                "write it as [x, y] or [x, y, z]");
}

Rotation read_rotation(const Setup& setup) {
    const double value = setup.value();
    if (kind_of(value) == ValueKind::unset) {
        return {};
    }
    const Values& values = setup.run().values();
    const std::optional<Vec> angles = std::isfinite(value) ? Vec{0, 0, value} : to_point(values, value);
    if (!angles || (!std::isfinite(value) && values.list_of(value).size() != 3)) {
        setup.error("'rotation' must be a number of degrees, or a list of three", "write it as 90 or [0, 0, 90]");
        return {};
    }
    return Rotation::from_degrees(*angles);
}

Offset read_offset(const Setup& setup) {
    const Expr expr = setup.expression({.item = true, .any_value = true});
    const std::optional<double> constant = expr.constant();
    if (!constant) {
        return {{}, expr};
    }
    const std::optional<Vec> point = to_point(setup.run().values(), *constant);
    if (!point) {
        refuse_point(setup);
    }
    return {point.value_or(Vec()), {}};
}

void read_parent(Body& body, const Setup& setup) {
    Element* element = setup.element();
    if (element == nullptr) {
        return;
    }
    Body& parent = body_of(*element);
    size_t depth = 0;
    for (const Body* each = &parent; each != nullptr; each = each->parent) {
        if (each == &body) {
            setup.error(fmt::format("'{}' would be nested in itself", body.element.name()),
                        "remove one of the parents");
            return;
        }
        ++depth;
    }
    // The chain may have been given from either end.
    if (depth + body.depth_below > limits::nesting) {
        setup.error(fmt::format("elements are nested more than {} deep", limits::nesting));
        return;
    }
    body.parent = &parent;
    size_t below = body.depth_below;
    for (Body* each = &parent; each != nullptr; each = each->parent) {
        each->depth_below = std::max(each->depth_below, ++below);
    }
}

}  // namespace

Vec read_point(const Setup& setup) {
    if (!setup.given()) {
        return {};
    }
    const size_t errors = setup.diagnostics().error_count();
    const std::vector<double> list = setup.numbers();
    if (list.size() >= 2 && list.size() <= 3 && std::ranges::all_of(list, [](double x) { return std::isfinite(x); })) {
        return {list[0], list[1], list.size() == 3 ? list[2] : 0};
    }
    if (errors == setup.diagnostics().error_count()) {
        refuse_point(setup);
    }
    return {};
}

double read_positive(const Setup& setup, double otherwise) {
    const double value = setup.number(otherwise);
    if (setup.given() && !(value > 0 && std::isfinite(value)) && value != otherwise) {
        setup.error(fmt::format("'{}' cannot be {}", setup.key(), value), "make it a finite number above 0");
        return otherwise;
    }
    return value;
}

void declare_place(ElementType& type) { type.add_properties(place_properties()); }

void configure_place(Element& element, const Setup& setup) {
    if (!gives_place(element, setup)) {
        return;
    }
    const auto property = [&](std::string_view key) { return setup[is_place_key(element, key) ? key : "#none"]; };
    Body& body = body_of(element);
    body.settled = false;
    body.placed = property("position").given() || property("parent").given();
    body.local = {read_point(property("position")), read_rotation(property("rotation"))};
    if (const Setup size = property("size"); size.given()) {
        const Vec given = read_point(size);
        body.given_size = {given.x, given.y, size.node()->items().size() == 2 ? 1 : given.z};
        if (std::min({given.x, given.y, given.z}) < 0) {
            size.error("a size cannot be negative", "to turn the element round, give it a rotation");
        }
    }
    read_parent(body, property("parent"));
    body.shape = property("shape").picture_file();
    body.color = property("color").text();
    body.pick = read_offset(property("pick_offset"));
    body.place = read_offset(property("place_offset"));
    body.on_draw = property("on_draw").hook({.drawing = true});
    for (const Setup& sphere : property("spheres").items()) {
        const double radius = sphere["radius"].number();
        if (std::isinf(radius)) {
            sphere["radius"].error("a radius must be finite");
        }
        body.spheres.push_back({radius, read_point(sphere["offset"])});
    }
    if (!body.spheres.empty()) {
        element.run().service<Collisions>().add(body, setup);
    } else if (property("on_collision").given()) {
        property("on_collision")
            .error(fmt::format("'{}' has nothing to collide by", element.name()), "add spheres: [{radius: 1}]");
    }
}

}  // namespace sluice
