// What a view shows of a Run. Nothing here changes a result; call it between instants.
#pragma once

#include <sluice/geometry.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

class Element;
class Holder;
class Run;
struct Item;

struct Sphere {
    double radius = 0;
    Vec offset;  ///< Of its centre, in the element's frame.
};

/// A belt, or an edge of a path network, as a line in world coordinates.
struct Pathway {
    enum class Kind : uint8_t { belt, one_way, two_way };

    Kind kind = Kind::belt;
    std::vector<Vec> points;
    double width = 1;
};

/// What stays the same about an element throughout a run.
struct Look {
    bool placed = false;  ///< The model says where it is. A view may lay out the others as it likes.
    bool moves = false;   ///< Its pose can change.
    bool draws = false;   ///< `drawing` may give something.
    Vec size{1, 1, 1};
    std::string_view shape;  ///< A glTF or .3ds file, relative to the model's folder, or empty.
    std::string_view color;  ///< A CSS colour name or #rrggbb, or empty.
    const Element* parent = nullptr;
    std::span<const Sphere> spheres;
    std::vector<Pathway> tracks;
    uint32_t bays = 0;  ///< A rack's cells: along its x, and up.
    uint32_t levels = 0;
};

/// One thing that `on_draw` adds, in the element's frame.
struct Mark {
    enum class Kind : uint8_t { box, line, text };

    Kind kind = Kind::box;
    Vec at;      ///< The centre of a box's base, the start of a line, or the middle of a text.
    Vec extent;  ///< A box's size, or the end of a line.
    std::string text;
    std::string color;  ///< Empty for the view's own choice.
};

struct Drawing {
    std::vector<Mark> marks;
    std::string color;        ///< Of the element itself, if not empty.
    bool own_drawing = true;  ///< False leaves out the type's own drawing. Its `shape` is drawn either way.
    std::string error;        ///< Why the hook failed, if it did. The run goes on.
};

struct PlacedItem {
    const Item* item;
    Pose pose;  ///< In world coordinates.
    Vec size;
};

Look look_of(Element& element);
/// In world coordinates, at the Run's current time.
Pose pose_of(Element& element);
/// Visits the first `most` items inside, those nearest to leaving first.
void each_placed_item(Holder& holder, const std::function<void(const PlacedItem&)>& visit, size_t most = SIZE_MAX);
/// Runs the type's own `draw` and the `on_draw` hook, which can neither assign, send nor draw random numbers.
Drawing drawing_of(Element& element);

}  // namespace sluice
