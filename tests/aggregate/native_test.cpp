// Aggregates written in C++.
#include <gmock/gmock.h>
#include <sluice/aggregate.h>

#include <cmath>

#include "support/models.h"

namespace sluice::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

/// Flies to the right, bounces, and reports entering a disc. A signal sets its upward speed.
class Ball final : public Aggregate {
public:
    static ElementType declare() {
        ElementType type = Aggregate::declare();
        type.name = "ball";
        return type;
    }

    void shape(const Setup& setup) override {
        Aggregate::shape(setup);
        x_ = add_state("x", 0, Law::closed_form);
        height_ = add_state("height", 5, Law::differential);
        speed_ = add_state("speed", 0, Law::constant_rate);
        distance_ = add_state("distance", 0, Law::closed_form);
        near_ = add_output("near");
    }

    void configure(const Setup& setup) override {
        using enum Bound::Is;
        Aggregate::configure(setup);
        set_law(x_, [this](double elapsed) { return value_at_jump(x_) + 2 * elapsed; });
        set_law(height_, [this](double) { return value(speed_); });
        set_law(speed_, [](double) { return -10; });
        set_law(distance_, [this](double) { return std::hypot(value(x_), value(height_)); });
        add_rule({{height_, at_most, 0}, {speed_, below, 0}}, [this] {
            emit(value(speed_));
            set(speed_, -value(speed_) / 2);
        });
        add_rule({{distance_, at_most, std::hypot(1, 3.75)}}, [this] { emit(value(x_), near_); }, true);
    }

private:
    void on_input(uint32_t /*port*/, double value) override { set(speed_, value); }

    Var x_{};
    Var height_{};
    Var speed_{};
    Var distance_{};
    uint32_t near_ = 0;
};

TEST(NativeAggregate, MixesTheThreeLawsAndTakesSignals) {
    static const ElementType type = type_of<Ball>();
    const Ran ran = run_model(load_text(R"(
run: {until: 4.5}
elements:
  kick: {type: pulse, times: [2], value: 10}
  ball: {type: ball}
  floor: {type: aggregate, on_input: 'record("bounce", value)'}
  eye: {type: aggregate, on_input: 'record("near", value)'}
connect: [kick -> ball -> floor, ball.near -> eye]
)",
                                        {.types = {&type}}));
    EXPECT_THAT(ran.times("bounce"), Pointwise(DoubleNear(1e-9), {1.0, 2.0, 4.0}));
    EXPECT_THAT(ran.values("bounce"), Pointwise(DoubleNear(1e-9), {-10.0, -5.0, -10.0}));
    EXPECT_THAT(ran.times("near"), Pointwise(DoubleNear(1e-8), {0.5}));
    EXPECT_NEAR(ran["ball.x.final"], 9, 1e-9);
    EXPECT_NEAR(ran["ball.height.final"], 1.25, 1e-9);
}

}  // namespace
}  // namespace sluice::test
