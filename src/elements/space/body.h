// An element's place in space. Only elements that are given one, or asked for one, have a Body.
#pragma once

#include <sluice/element.h>
#include <sluice/spatial.h>

#include <vector>

#include "elements/space/grid.h"

namespace sluice {

class Collisions;

/// A pick or place offset: fixed, or an expression of the item.
struct Offset {
    Vec fixed;
    Expr varying;
};

struct Body {
    explicit Body(Element& its_element);

    /// Where the model puts it, in the world.
    [[nodiscard]] Pose home(Tick time) const { return parent != nullptr ? parent->pose_at(time) * local : local; }
    [[nodiscard]] Pose pose_at(Tick time) const;
    /// The pose now, worked out once.
    const Pose& pose() {
        if (!settled && known_at != element.now()) {
            known = pose_at(element.now());
            known_at = element.now();
        }
        return known;
    }
    [[nodiscard]] Vec size() const;
    /// Itself, or the nearest that it is nested in, if that moves; else null.
    Body* find_carrier();
    /// Where to pick or place `item`, which may be null, in the element's frame.
    Vec offset(bool picking, Item* item);
    /// Its motion has changed, and with it that of all that it carries.
    void moved() {
        known_at = -1;
        moves.notify();
        if (!riders.empty() || collisions != nullptr) {
            tell_others();
        }
    }
    void tell_others();

    Element& element;
    Spatial* spatial;
    Pose known;
    Tick known_at = -1;
    bool settled = true;  ///< `known` holds for ever.
    bool placed = false;
    Topic moves;
    Offset pick;
    Offset place;
    Body* carrier = nullptr;  ///< What `find_carrier` gives, once the model is loaded.
    std::vector<Body*> riders;
    Collisions* collisions = nullptr;  ///< Null unless it has spheres.
    uint32_t collider = 0;             ///< Its number there.

    Body* parent = nullptr;
    size_t depth_below = 0;  ///< How deep others are nested in it.
    Pose local;
    std::optional<Vec> given_size;
    std::vector<Sphere> spheres;
    std::string_view shape;
    std::string_view color;
    Expr on_draw;
};

/// The Bodies of a Run. It holds nothing that a snapshot needs.
class Space final : public Service {
public:
    explicit Space(Run& run) : run_(run) {}

    /// Made when first asked for.
    Body& body(Element& element) {
        const uint32_t index = element.index();
        return index < bodies_.size() && bodies_[index] != nullptr ? *bodies_[index] : add(element);
    }
    [[nodiscard]] Body* find(const Element& element) const {
        return element.index() < bodies_.size() ? bodies_[element.index()] : nullptr;
    }
    /// The extent of the positions that the model gives.
    [[nodiscard]] Vec extent() const { return bounds_ ? bounds_->high - bounds_->low : Vec(); }
    /// Takes `point` into the extent.
    void cover(Vec point);

    [[nodiscard]] std::string_view name() const override { return "space"; }
    void check(Diagnostics& diagnostics) override;
    void reset() override;

    Drawing* canvas = nullptr;  ///< What `on_draw` adds to, while it runs.

private:
    Body& add(Element& element);

    Run& run_;
    std::vector<Body*> bodies_;  // By element index.
    std::vector<Body*> all_;
    std::optional<Box> bounds_;
};

inline Body& body_of(Element& element) { return element.run().service<Space>().body(element); }

void save_point(Archive& archive, std::string_view name, Vec& point, size_t index = 0);
/// `[x, y]` or `[x, y, z]`, known at load.
Vec read_point(const Setup& setup);
/// The same for a script's value; none if it is not such a list.
std::optional<Vec> to_point(const Values& values, double value);
/// A finite number above 0, known at load.
double read_positive(const Setup& setup, double otherwise = 1);

}  // namespace sluice
