// Functions that act on the model: `record`, `stop`, `resume` and `message`.
#include <sluice/element.h>
#include <sluice/limits.h>

#include "script/functions.h"
#include "script/lists.h"
#include "script/own_clock.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

struct TallyChoice {
    double name;
    NamedTally* tally;
};

class RecordOp final : public Op {
public:
    RecordOp(const Op* name, std::span<const TallyChoice> tallies, const Op* value, const Op* key, OwnClock* clock,
             Where where)
        : tally_(tallies.size() == 1 ? tallies[0].tally : nullptr),
          value_(value),
          key_(key),
          clock_(clock),
          run_(where.run()),
          name_(name),
          tallies_(tallies),
          where_(where) {}

    double eval(Frame& frame) const override {
        NamedTally& tally = tally_ != nullptr ? *tally_ : pick(frame);
        const double value = value_->eval(frame);
        if (std::isnan(value)) [[unlikely]] {
            where_.refuse(value, "a number to record");
        }
        const double key = key_ != nullptr ? checked_key(frame) : unset;
        if (clock_ != nullptr) [[unlikely]] {
            clock_->hold_record(tally, value, key);
            return unset;
        }
        tally.all.add(value);
        if (key_ != nullptr) {
            tally.parts.add(key, value);
        }
        run_.record(tally.name, frame.now, value);
        return unset;
    }

private:
    double checked_key(Frame& frame) const {
        const double key = key_->eval(frame);
        if (std::isnan(key) && kind_of(key) != ValueKind::text && kind_of(key) != ValueKind::element) [[unlikely]] {
            where_.refuse(key, "a number, text or an element to split by");
        }
        return key;
    }

    NamedTally& pick(Frame& frame) const {
        const double name = name_->eval(frame);
        return *std::ranges::find_if(tallies_, [&](const TallyChoice& each) {
                    return same_value(each.name, name);
                })->tally;
    }

    NamedTally* tally_;  // Null if the script picks one of several.
    const Op* value_;
    const Op* key_;
    OwnClock* clock_;
    Run& run_;
    const Op* name_;
    std::span<const TallyChoice> tallies_;
    Where where_;
};

Operand record_value(Call& call) {
    call.acts();
    Builder& builder = call.builder;
    const Syntax& first = *call.argument(0);
    if (first.kind == Syntax::Kind::name && builder.find_local(first.text) == nullptr &&
        find_symbol(builder, first).kind == Symbol::Kind::unknown) {
        throw ScriptError(first.offset, "a tally's name is text", fmt::format("write record(\"{}\", ...)", first.text));
    }
    const Operand name = call.as(Type::text, 0);
    if (name.among.empty()) {
        throw ScriptError(name.offset, "a tally's name must be known before the run",
                          "to split a tally, write record(\"name\", value, by = key)");
    }
    std::vector<TallyChoice> tallies;
    for (const double each : name.among) {
        const std::string_view text = builder.run.values().text_of(call.where().as(ValueKind::text, each));
        if (text.empty()) {
            throw ScriptError(name.offset, "a tally's name cannot be empty");
        }
        tallies.push_back({each, &builder.run.tally(text)});
    }
    const Operand value = call.value(1);
    builder.expect(Type::number, value);
    const Op* key = call.argument(2) != nullptr ? call.value(2).op : nullptr;
    OwnClock* clock = stepping_element(builder);
    if (clock != nullptr) {
        clock->expect_records();
    }
    return call.result(builder.make<RecordOp>(name.op, builder.keep(tallies), value.op, key, clock, call.where()),
                       Type::nothing);
}

/// The element that a call acts on.
class Target {
public:
    explicit Target(Call& call) : run_(call.builder.run) {
        call.acts();
        const Operand element = call.as(Type::element, 0);
        op_ = element.op;
        known_ = element.known ? &at(element.value()) : nullptr;
        if (known_ == nullptr || known_ != call.builder.site.self) {
            call.builder.note_outside();
        }
    }

    Element& operator()(Frame& frame) const { return known_ != nullptr ? *known_ : at(op_->eval(frame)); }
    [[nodiscard]] Element* known() const { return known_; }

private:
    [[nodiscard]] Element& at(double value) const { return *run_.identity(index_of(value)).element; }

    Run& run_;
    const Op* op_ = nullptr;
    Element* known_ = nullptr;
};

class StopOp final : public Op {
public:
    /// The reason is `text`'s value if that is given, else `reason`.
    StopOp(bool stops, Target target, std::optional<State> reason, const Op* text)
        : target_(target), text_(text), reason_(reason), stops_(stops) {}

    double eval(Frame& frame) const override {
        Element& element = target_(frame);
        Run& run = element.run();
        const std::optional<State> reason =
            text_ != nullptr ? run.state(run.values().text_of(text_->eval(frame))) : reason_;
        if (stops_) {
            element.stop(reason.value_or(State::stopped));
        } else {
            element.resume(reason);
        }
        return unset;
    }

private:
    Target target_;
    const Op* text_;
    std::optional<State> reason_;
    bool stops_;
};

template <bool stops>
Operand stop_or_resume(Call& call) {
    Run& run = call.builder.run;
    const Target target(call);
    std::optional<State> reason;
    const Op* text = nullptr;
    if (call.argument(1) != nullptr) {
        const Operand given = call.as(Type::text, 1);
        if (given.known) {
            reason = run.state(run.values().text_of(given.value()));
        } else {
            text = given.op;
            call.builder.program.any_state = true;
        }
    }
    if (stops && target.known() != nullptr) {
        target.known()->expect_stop(reason.value_or(State::stopped));
    } else if (stops) {
        run.expect_any_stop();
    }
    return within_the_run(call.builder,
                          call.result(call.builder.make<StopOp>(stops, target, reason, text), Type::nothing));
}

class MessageOp final : public Op {
public:
    MessageOp(Target target, Element* sender, std::span<const Op* const> values, const Op* delay, const Op* pausable,
              Where where)
        : target_(target), sender_(sender), values_(values), delay_(delay), pausable_(pausable), where_(where) {}

    double eval(Frame& frame) const override {
        Element& element = target_(frame);
        std::array<double, limits::message_values> values;  // NOLINT: filled as far as it is used
        for (size_t i = 0; i < values_.size(); ++i) {
            const double value = values_[i]->eval(frame);
            values[i] = std::isnan(value) ? keepable(value) : value;
        }
        const Message message{sender_, std::span(values).first(values_.size())};
        if (delay_ == nullptr) {
            return element.deliver(message);
        }
        const Tick delay = checked_ticks(delay_->eval(frame), "delay");
        element.post(message, delay, pausable_->eval(frame) != 0);
        return unset;
    }

private:
    [[nodiscard]] double keepable(double value) const {
        if (kind_of(value) == ValueKind::unset) {
            where_.refuse(value, "a value");
        }
        return freeze(where_.run().values(), value);
    }

    Target target_;
    Element* sender_;
    std::span<const Op* const> values_;
    const Op* delay_;
    const Op* pausable_;
    Where where_;
};

Operand send_message(Call& call) {
    Builder& builder = call.builder;
    const Target target(call);
    if (call.rest().size() > limits::message_values) {
        throw ScriptError(call.node.offset, fmt::format("a message carries at most {} values", limits::message_values),
                          "send a list");
    }
    std::vector<Operand> values;
    for (const Syntax* node : call.rest()) {
        values.push_back(builder.value(*node));
    }
    const bool delayed = call.argument(2) != nullptr;
    if (!delayed && call.argument(3) != nullptr) {
        throw ScriptError(call.argument(3)->offset, "only a delayed message can wait", "add `delay = 0`");
    }
    const Operand delay = delayed ? call.number(2) : Operand();
    if (delay.known && !(delay.value() >= 0) && !builder.dead()) {
        throw ScriptError(delay.offset, "a delay cannot be negative");
    }
    const Op* op = builder.make<MessageOp>(target, builder.site.self, builder.keep_ops(values), delay.op,
                                           call.number_or(3, 0).op, call.where());
    return within_the_run(builder, call.result(op, delayed ? Type::nothing : Type::any));
}

std::vector<Function> action_functions() {
    return {
        {"record",
         {"name", "value", "by?"},
         "Adds an observation to a tally, and to its part for the key `by`.",
         record_value},
        {"stop", {"element", "reason?"}, "Stops an element until it is resumed as often.", stop_or_resume<true>},
        {"resume", {"element", "reason?"}, "Ends the stop that has this reason, or the latest.", stop_or_resume<false>},
        {"message",
         {"to", "values...", "delay=", "pausable="},
         "Runs an element's on_message and gives its reply, or delivers later.",
         send_message},
    };
}

const FunctionGroup action_group("Actions", action_functions);

}  // namespace
}  // namespace sluice
