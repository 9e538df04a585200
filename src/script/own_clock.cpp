#include "script/own_clock.h"

namespace sluice {
namespace {

class WithinTheRunOp final : public Op {
public:
    WithinTheRunOp(const OwnClock& clock, const Op* effect) : clock_(clock), effect_(effect) {}
    double eval(Frame& frame) const override { return clock_.beyond_the_end() ? 0 : effect_->eval(frame); }

private:
    const OwnClock& clock_;
    const Op* effect_;
};

}  // namespace

OwnClock* stepping_element(const Builder& builder) {
    Element* self = builder.site.self;
    auto* clock = self != nullptr && self->type().traits.steps ? dynamic_cast<OwnClock*>(self) : nullptr;
    return clock != nullptr && clock->compiling_step() ? clock : nullptr;
}

Operand within_the_run(Builder& builder, Operand effect) {
    if (OwnClock* clock = stepping_element(builder)) {
        clock->expect_meddling();
        effect.op = builder.make<WithinTheRunOp>(*clock, effect.op);
    }
    return effect;
}

}  // namespace sluice
