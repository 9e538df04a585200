// What C++ types, views and editors use.
#include <gtest/gtest.h>
#include <sluice/editor.h>
#include <sluice/holder.h>
#include <sluice/spatial.h>
#include <sluice/tasks.h>

#include <map>
#include <numbers>

#include "support/models.h"

namespace sluice::test {
namespace {

/// Goes round its position at a radius of 5, once in 2 pi.
class Carousel final : public Element, public Spatial {
public:
    static ElementType declare() {
        ElementType type = Element::declare();
        type.name = "carousel";
        return type;
    }
    [[nodiscard]] bool moves() const override { return true; }
    [[nodiscard]] Tick check_interval() const override { return to_ticks(0.01); }
    [[nodiscard]] Pose locate(const Pose& home, Tick time) const override {
        ++asked;
        return {home * Vec{5 * std::cos(to_units(time)), 5 * std::sin(to_units(time)), 0}, home.rotation};
    }
    mutable int asked = 0;
};

/// Has each item taken to `to`, from a spot as high as the item's number.
class Chute final : public Holder, public Spatial {
public:
    static ElementType declare() {
        using enum PropertySpec::Kind;
        ElementType type = Holder::declare();
        type.name = "chute";
        type.traits.buffers = true;
        type.add_properties({{"mover", element, ""}, {"to", element, ""}});
        return type;
    }
    void configure(const Setup& setup) override {
        Holder::configure(setup);
        mover_ = setup["mover"].element();
        to_ = dynamic_cast<Holder*>(setup["to"].element());
    }
    Vec pick_offset(Item* item, Vec /*given*/) override { return {0, 0, static_cast<double>(item->id)}; }
    double on_message(const Message& message) override {
        add_subtasks(*message.sender, TaskSequence().travel(*to_).unload(*to_));
        return unset;
    }

private:
    void on_enter(Item& item) override {
        offer(item, outlet());
        dispatch(*mover_, TaskSequence().travel(*this).pick_offset(*this, item.id).load(*this, item.id).call(*this));
    }

    Element* mover_ = nullptr;
    Holder* to_ = nullptr;
};

std::shared_ptr<const Model> load_extended(const std::string& text) {
    static const ElementType carousel = type_of<Carousel>();
    static const ElementType chute = type_of<Chute>();
    LoadOptions options;
    options.types = {&carousel, &chute};
    return load_text(text, options);
}

void expect_at(Vec found, Vec wanted) {
    EXPECT_LT(norm(found - wanted), 1e-9) << found.x << " " << found.y << " " << found.z;
}

TEST(Extending, OwnMotionServesScriptsValvesAndCollisions) {
    const auto model = load_extended(R"(
run: {until: 5}
elements:
  ride: {type: carousel, position: [1, 0], spheres: [{radius: 0.5}], on_collision: 'record("hit", 1)'}
  door: {type: source, times: [0], position: [-4, 0], spheres: [{radius: 0.5}]}
  done: {type: sink, accept: ride.location.x < 1, on_enter: 'record("passed", ride.location.y)'}
connect: [door -> done]
)");
    const Ran ran = run_model(model);
    ASSERT_EQ(ran.times("hit").size(), 1U);
    EXPECT_NEAR(ran.times("hit")[0], std::numbers::pi - 2 * std::asin(0.1) + 0.005, 0.005);
    EXPECT_NEAR(ran.times("passed").at(0), std::numbers::pi / 2, 1e-8);
    EXPECT_NEAR(ran.values("passed").at(0), 5, 1e-8);

    const auto run = model->make_run();
    run->reset(1, 1);
    run->advance(to_ticks(4.005));
    auto& ride = dynamic_cast<Carousel&>(*run->identity(0).element);
    ride.asked = 0;
    expect_at(pose_of(ride).position, pose_of(ride).position);
    EXPECT_EQ(ride.asked, 1);
}

TEST(Extending, TaskSequencesAndOffsets) {
    const Ran ran = run_model(load_extended(R"(
elements:
  cart: {type: mover, speed: 1}
  door: {type: source, times: [0, 0]}
  chute: {type: chute, mover: cart, to: dock}
  dock: {type: sink, position: [0, 0, -3], on_enter: 'record("arrived", 1)'}
connect: [door -> chute]
)"));
    EXPECT_EQ(ran.times("arrived"), (std::vector<double>{5, 15}));
}

TEST(Scene, ShowsNestingBeltsAndDrawings) {
    const auto run = load_text(R"(
elements:
  hall: {type: queue, position: [10, 0], rotation: 90, shape: hall.glb, size: [4, 2]}
  belt:
    type: conveyor
    parent: hall
    position: [1, 0]
    path: [[0, 0], [2, 0], [2, 3]]
    speed: 1
    on_draw: |
      hide_default(); draw_color("teal")
      for k in range(self.content) { draw_box([k, 0], [1, 2, 3], "red") }
      draw_text([0, 0, 2], now / 3); draw_line([0, 0], [1, [0][self.content]])
  door: {type: source, times: [0]}
  done: {type: sink}
connect: [door -> belt -> done]
)")
                         ->make_run();
    run->reset(1, 1);
    run->advance(to_ticks(4));
    auto& belt = dynamic_cast<Holder&>(*run->identity(1).element);
    expect_at(pose_of(belt).position, {10, 1, 0});
    expect_at(pose_of(belt).rotation.degrees(), {0, 0, 90});
    expect_at(look_of(belt).tracks.at(0).points.at(2), {7, 3, 0.8});
    expect_at(look_of(*run->identity(0).element).size, {4, 2, 1});
    EXPECT_FALSE(look_of(*run->identity(2).element).placed);
    expect_at(pose_of(*belt.held().first()).position, {8.5, 3, 0.8});

    const Drawing drawing = drawing_of(belt);
    ASSERT_EQ(drawing.marks.size(), 2U);
    EXPECT_EQ(drawing.marks[0].extent, (Vec{1, 2, 3}));
    EXPECT_EQ(drawing.marks[1].text, "1.33333");
    EXPECT_EQ(drawing.color, "teal");
    EXPECT_FALSE(drawing.own_drawing);
    EXPECT_NE(drawing.error, "");
    EXPECT_TRUE(run->complete());
}

TEST(Scene, RotationsGoThereAndBack) {
    expect_at(Rotation::from_degrees({20, -35, 140}).degrees(), {20, -35, 140});
    EXPECT_EQ(Rotation::from_degrees({90, 0, 90}) * Vec({1, 2, 3}), (Vec{3, 1, 2}));
}

class Editing : public testing::Test {
protected:
    using Changes = std::map<std::string, std::string>;

    Subject at(std::string_view name) {
        const Node* node = document->root().find(name);
        return {name, &*std::ranges::find(builtin_types(), node->find("type")->text(), &ElementType::name), node};
    }
    static Changes changes(const std::vector<Edit>& edits) {
        Changes all;
        for (const Edit& edit : edits) {
            all[edit.key] = edit.yaml;
        }
        return all;
    }

    std::shared_ptr<const Document> document = Document::parse(R"yaml(
saw: {type: server, time: "uniform(1, 2)", position: [1, 2], rotation: 30, pick_offset: [1, item.y], on_exit: 'record("a", 1)'}
drill: {type: server, time: 1, capacity: 2, position: [5, 5], needs: {power: 2}}
belt: {type: conveyor, path: [[0, 0], [2, 3]], speed: 1}
cart: {type: mover, speed: 1}
crew: {type: dispatcher, movers: joe}
tool: {type: resource}
aisles: {type: network, nodes: {a: [1, 1]}, edges: []}
done: {type: sink}
)yaml");
};

TEST_F(Editing, CopiesAllButThePlace) {
    EXPECT_EQ(changes(editor_of(*at("drill").type).copy_settings(at("saw"), at("drill"))),
              (Changes{{"time", "\"uniform(1, 2)\""},
                       {"capacity", ""},
                       {"needs", ""},
                       {"pick_offset", "[1, item.y]"},
                       {"on_exit", R"x("record(\"a\", 1)")x"}}));
}

TEST_F(Editing, Mirrors) {
    EXPECT_EQ(changes(editor_of(*at("saw").type).mirror(at("saw"), Axis::x, 5)),
              (Changes{{"position", "[9, 2]"}, {"rotation", "150"}, {"pick_offset", "[1, -(item.y)]"}}));
    EXPECT_EQ(changes(editor_of(*at("belt").type).mirror(at("belt"), Axis::y, 1)),
              (Changes{{"position", "[0, 2]"}, {"rotation", ""}, {"path", "[[0, 0], [2, -3]]"}}));
}

TEST_F(Editing, DragsAreDecidedByTraitsOrClaimed) {
    EXPECT_EQ(join(at("saw"), at("belt")).kind, Joining::Kind::connection);
    EXPECT_EQ(join(at("cart"), at("saw")).kind, Joining::Kind::carrier);
    EXPECT_NE(join(at("done"), at("saw")).reason, "");
    EXPECT_EQ(changes(join(at("tool"), at("drill")).to_edits), (Changes{{"needs", "{power: 2, tool: 1}"}}));
    EXPECT_EQ(changes(join(at("cart"), at("aisles")).from_edits), (Changes{{"network", "aisles"}}));
    EXPECT_EQ(changes(join(at("cart"), at("crew")).to_edits), (Changes{{"movers", "[joe, cart]"}}));
}

}  // namespace
}  // namespace sluice::test
