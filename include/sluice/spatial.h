// Where an element is, for types that have more to say than their `position`.
#pragma once

#include <sluice/scene.h>
#include <sluice/ticks.h>

#include <optional>

namespace sluice {

class Figures;
class Setup;
struct ElementType;
class Carrier;

/// Items are drawn as cubes of this side.
constexpr double item_side = 0.5;

/// A stretch of motion with constant acceleration and no turning, in metres and time units.
struct Glide {
    Vec velocity;
    Vec acceleration;
    Tick until = never;
};

/// A second base class for an element: `class Crane : public Holder, public Spatial`. Scripts, movers, collisions and
/// views all ask through it. The const methods may be called at any time, and must change nothing.
class Spatial {
public:
    /// Whether `locate` can give anything but `home`. It is asked once the element is configured.
    [[nodiscard]] virtual bool moves() const { return false; }
    /// Its pose in the world at `time`, which is now, or later if no event comes between. `home` is where the model
    /// puts it. The answer for now is kept until the clock moves on or `announce_move` is called.
    [[nodiscard]] virtual Pose locate(const Pose& home, Tick /*time*/) const { return home; }
    /// How it moves from `time` on, which makes contact times exact.
    [[nodiscard]] virtual std::optional<Glide> glide(Tick /*time*/) const { return std::nullopt; }
    /// How often collisions are checked if it gives no glide.
    [[nodiscard]] virtual Tick check_interval() const { return ticks_per_unit; }
    /// The pose of an item inside, in the element's frame. By default items stand in rows.
    [[nodiscard]] virtual std::optional<Pose> locate_item(const Item& /*item*/) const { return std::nullopt; }

    /// Where a mover picks or places `item`, which may be null, in the element's frame. `given` is what the model says.
    virtual Vec pick_offset(Item* /*item*/, Vec given) { return given; }
    virtual Vec place_offset(Item* /*item*/, Vec given) { return given; }

    /// Whether `on_collision` is to be called, before the hook of that name.
    [[nodiscard]] virtual bool minds_collisions() const { return false; }
    virtual void on_collision(Element& /*other*/) {}

    /// Its size if the model gives none.
    [[nodiscard]] virtual Vec usual_size() const { return {1, 1, 1}; }
    /// The side of the cubes that its items are drawn as.
    [[nodiscard]] virtual double item_size() const { return item_side; }
    virtual void describe(Look& /*look*/) const {}
    /// Runs before the `on_draw` hook.
    virtual void draw(Drawing& /*drawing*/) const {}

protected:
    ~Spatial() = default;
};

/// Call when an event has changed what `locate` or `glide` gives.
void announce_move(Element& element);
/// Where an item is now, in the world.
Pose pose_of(Item& item);

// What `Element` and `Holder` call to give every element a place. An element that is given none pays nothing.

void declare_place(ElementType& type);
void configure_place(Element& element, const Setup& setup);
void list_location(Element& element, Figures& figures);
/// The carrier that a connection's `by` asks for, or null.
Carrier* read_carrier(const Setup& connection);

}  // namespace sluice
