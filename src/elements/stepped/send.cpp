#include "elements/stepped/send.h"

#include <fmt/core.h>

#include <algorithm>

#include "elements/stepped/cells.h"
#include "elements/stepped/runner.h"
#include "elements/stepped/stepper.h"
#include "script/functions.h"

namespace sluice {
namespace {

class SendOp final : public Op {
public:
    SendOp(Output& output, const Op* value, const Op* at, Where where)
        : output_(output),
          value_(value),
          at_(at),
          where_(where),
          scalar_(output.format.shape.empty() && output.format.fields.empty()) {}

    double eval(Frame& frame) const override {
        const double value = value_->eval(frame);
        if (scalar_ && at_ == nullptr && !std::isnan(value)) [[likely]] {
            output_.send(value);
            return unset;
        }
        flatten_record(value, output_.format, where_, record_);
        if (at_ == nullptr) {
            output_.send(record_);
        } else {
            output_.send_at(stamp(frame), record_);
        }
        return unset;
    }

private:
    Tick stamp(Frame& frame) const {
        const double units = at_->eval(frame);
        if (!(units >= -to_units(last_tick) / 40 && units <= to_units(last_tick) / 2)) {
            where_.fail(fmt::format("a record cannot be stamped {}", units),
                        "make `at` a time within the clock's range");
        }
        // Counting from the step keeps `now + 1 h` exact, however late in the run.
        const double offset = units - to_units(frame.now);
        const Tick rough = frame.now + (offset < 0 ? -to_ticks(-offset) : to_ticks(offset));
        const Tick step = output_.track().owner.step;
        const Tick on_a_step =
            frame.now + std::llround(static_cast<double>(rough - frame.now) / static_cast<double>(step)) * step;
        return std::abs(to_units(on_a_step) - units) <= std::abs(units) * 0x1p-50 ? on_a_step : rough;
    }

    Output& output_;
    const Op* value_;
    const Op* at_;
    Where where_;
    bool scalar_;
    mutable std::vector<double> record_;
};

Operand compile_send(Call& call) {
    call.acts();
    auto* stepper = dynamic_cast<Stepper*>(stepping_element(call.builder));
    if (stepper == nullptr) {
        throw ScriptError(call.node.offset, "only a stepper's on_step can send a record",
                          "keep the value in a variable, and send that at the next step");
    }
    const Syntax& port = *call.argument(0);
    const bool named = port.kind == Syntax::Kind::name || port.kind == Syntax::Kind::text;
    Output* output = named ? stepper->find_output(port.text) : nullptr;
    if (output == nullptr) {
        std::vector<std::string_view> names;
        std::ranges::transform(stepper->runner().tracks, std::back_inserter(names), &Track::port);
        throw ScriptError(port.offset, fmt::format("'{}' has no output '{}'", stepper->name(), describe(port)),
                          names.empty() ? "list it under `outputs`" : suggest(port.text, names));
    }
    const Operand value = call.value(1);
    const RecordFormat& format = output->format;
    call.builder.expect(format.shape.empty() && format.fields.empty() ? Type::number : Type::list, value);
    const Op* at = nullptr;
    if (call.argument(2) != nullptr) {
        at = call.number(2).op;
        output->habit = Output::Habit::any_stamp;
    }
    return call.result(call.builder.make<SendOp>(*output, value.op, at, call.builder.where(value.offset)),
                       Type::nothing);
}

std::vector<Function> record_functions() {
    return {{"send",
             {"output", "value", "at="},
             "In a stepper's on_step: sends a record, and discards any that are stamped as late or later.",
             compile_send}};
}

const FunctionGroup record_group("Records", record_functions);

bool may_return(const Syntax& node) {
    return node.kind == Syntax::Kind::give || std::ranges::any_of(node.children, may_return);
}

}  // namespace

bool always_sends(const Syntax& script, std::string_view port) {
    const std::vector<Syntax>& parts = script.children;
    if (script.kind == Syntax::Kind::call) {
        return script.text == "send" && !parts.empty() && parts[0].text == port;
    }
    if (script.kind == Syntax::Kind::branch) {
        return parts.size() == 3 && always_sends(parts[1], port) && always_sends(parts[2], port);
    }
    if (script.kind != Syntax::Kind::block) {
        return false;
    }
    const auto decisive =
        std::ranges::find_if(parts, [&](const Syntax& part) { return always_sends(part, port) || may_return(part); });
    return decisive != parts.end() && always_sends(*decisive, port);
}

}  // namespace sluice
