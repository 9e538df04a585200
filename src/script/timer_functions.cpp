// Named timers, which run their element's `on_timer` hook.
#include <sluice/element.h>

#include "script/functions.h"
#include "script/own_clock.h"

namespace sluice {
namespace {

struct NamedTimer {
    Element* element;
    Timer* timer;
};

/// The name is the first argument, and argument `on` may name the element.
NamedTimer find_timer(Call& call, size_t on) {
    Run& run = call.builder.run;
    Element* element = call.builder.site.self;
    if (call.argument(on) != nullptr) {
        element = run.identity(index_of(call.known(Type::element, on))).element;
        call.builder.note_outside();
    } else if (element == nullptr) {
        throw ScriptError(call.node.offset, "a timer belongs to an element", "name it, as in: on = press");
    }
    return {element, &element->user_timer(run.values().text_of(call.known(Type::text, 0)))};
}

class SetTimerOp final : public Op {
public:
    /// With no delay, it cancels.
    SetTimerOp(NamedTimer target, const Op* delay) : target_(target), delay_(delay) {}

    double eval(Frame& frame) const override {
        const Tick delay = delay_ != nullptr ? checked_ticks(delay_->eval(frame), "delay") : never;
        target_.element->restart_timer(*target_.timer, delay);
        return unset;
    }

private:
    NamedTimer target_;
    const Op* delay_;
};

class TimeLeftOp final : public Op {
public:
    explicit TimeLeftOp(NamedTimer target) : target_(target) {}

    double eval(Frame& /*frame*/) const override {
        return target_.timer->pending() ? to_units(target_.element->run().remaining(*target_.timer))
                                        : std::numeric_limits<double>::infinity();
    }

private:
    NamedTimer target_;
};

Operand set_timer(Call& call) {
    call.acts();
    const NamedTimer target = find_timer(call, 2);
    const Operand delay = call.number(1);
    if (delay.known && !(delay.value() >= 0) && !call.builder.dead()) {
        throw ScriptError(delay.offset, "a delay cannot be negative");
    }
    return within_the_run(call.builder, call.result(call.builder.make<SetTimerOp>(target, delay.op), Type::nothing));
}

Operand cancel_timer(Call& call) {
    call.acts();
    return within_the_run(call.builder,
                          call.result(call.builder.make<SetTimerOp>(find_timer(call, 1), nullptr), Type::nothing));
}

Operand time_left(Call& call) {
    if (call.builder.use.watched) {
        throw ScriptError(call.node.offset, "the engine cannot watch time_left", "set a variable in on_timer instead");
    }
    call.builder.note_read(call.node.offset, "time_left");
    return within_the_run(call.builder, call.result(call.builder.make<TimeLeftOp>(find_timer(call, 1)), Type::number));
}

std::vector<Function> timer_functions() {
    return {
        {"set_timer",
         {"name", "delay", "on="},
         "Sets, or sets afresh, a timer that runs its element's on_timer.",
         set_timer},
        {"cancel_timer", {"name", "on="}, "Cancels that timer, if it is set.", cancel_timer},
        {"time_left", {"name", "on="}, "How long that timer has to go; inf if it is not set.", time_left},
    };
}

const FunctionGroup timer_group("Timers", timer_functions);

}  // namespace
}  // namespace sluice
