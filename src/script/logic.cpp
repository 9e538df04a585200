// `and`, `or`, `not`, `a if c else b` and chains of comparisons: what evaluates only some of its parts.
#include "script/builder.h"
#include "script/context.h"
#include "script/interval.h"

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

/// A condition, which is 0 or 1.
struct Test {
    explicit Test(const Operand& operand) : op(operand.op), moves(operand.moves()) {}

    [[nodiscard]] Tick next_step(Frame& frame) const { return moves ? op->next_step(frame) : never; }

    const Op* op;
    bool moves;
};

/// `or` if a true left side decides it; else `and`.
template <bool decisive>
class JunctionOp final : public Op {
public:
    JunctionOp(const Operand& left, const Operand& right) : left_(left), right_(right) {}

    double eval(Frame& frame) const override {
        return decides(left_.op->eval(frame)) ? decisive : right_.op->eval(frame);
    }

    Range range(Frame& frame, Tick until) const override {
        const Range a = left_.op->range(frame, until);
        if (interval::is_point(a) && decides(a.low)) {
            return a;
        }
        const Range b = right_.op->range(frame, until);
        return decisive ? interval::max(a, b) : interval::min(a, b);
    }

    [[nodiscard]] Tick next_step(Frame& frame) const override {
        const Tick step = left_.next_step(frame);
        return decides(left_.op->eval(frame)) ? step : std::min(step, right_.next_step(frame));
    }

private:
    static bool decides(double value) { return (value != 0) == decisive; }

    Test left_;
    Test right_;
};

class NotOp final : public Op {
public:
    explicit NotOp(const Operand& operand) : test_(operand) {}

    double eval(Frame& frame) const override { return 1 - test_.op->eval(frame); }
    Range range(Frame& frame, Tick until) const override {
        const Range x = test_.op->range(frame, until);
        return {1 - x.high, 1 - x.low};
    }
    [[nodiscard]] Tick next_step(Frame& frame) const override { return test_.next_step(frame); }

private:
    Test test_;
};

class ChooseOp final : public Op {
public:
    ChooseOp(const Operand& test, const Operand& yes, const Operand& no) : test_(test), yes_(yes), no_(no) {}

    double eval(Frame& frame) const override { return chosen(test_.op->eval(frame)).op->eval(frame); }

    Range range(Frame& frame, Tick until) const override {
        const Range test = test_.op->range(frame, until);
        if (interval::is_point(test)) {
            return chosen(test.low).op->range(frame, until);
        }
        return interval::hull(yes_.op->range(frame, until), no_.op->range(frame, until));
    }

    [[nodiscard]] Tick next_step(Frame& frame) const override {
        return std::min(test_.next_step(frame), chosen(test_.op->eval(frame)).next_step(frame));
    }

private:
    [[nodiscard]] const Test& chosen(double test) const { return test != 0 ? yes_ : no_; }

    Test test_;
    Test yes_;
    Test no_;
};

/// `compile_right` gives a condition.
template <class Compile>
Operand junction(Builder& builder, Operator op, const Operand& left, uint32_t offset, Compile compile_right) {
    const bool is_or = op == Operator::either;
    const bool decided = left.known && (left.value() != 0) == is_or;
    const Operand right = builder.unless_dead(decided, compile_right);
    if (left.known) {
        return decided ? left : right;
    }
    return {.op = is_or ? static_cast<Op*>(builder.make<JunctionOp<true>>(left, right))
                        : builder.make<JunctionOp<false>>(left, right),
            .type = Type::truth,
            .pace = std::max(left.pace, right.pace),
            .offset = offset};
}

bool has_chain(const Syntax& node) {
    return node.kind == Syntax::Kind::chain || std::ranges::any_of(node.children, has_chain);
}

Operand compile_chain(Builder& builder, const Syntax& node) {
    Operand left = builder.value(node.children[0]);
    Operand all = builder.as(Type::truth, builder.constant(1));
    for (const Syntax& link : std::span(node.children).subspan(1)) {
        all = junction(builder, Operator::both, all, node.offset, [&] {
            const uint32_t effects = builder.effects();
            Operand right = builder.value(link.children[0]);
            Operand again = right;
            // It is compared twice, but must draw once, and chains inside chains must not double the work at each
            // level.
            if (builder.effects() != effects || has_chain(link)) {
                const Local middle{.cell = builder.new_cell(), .pace = right.pace};
                again = load_local(builder, middle, right.offset);
                right = store_local(builder, middle.cell, right, true);
            }
            if (again.clock_reads > 0 && &link != &node.children.back()) {
                builder.note_clock(again.clock_reads);
            }
            return compile_binary(builder, link.op, std::exchange(left, again), right, link.offset);
        });
    }
    return all;
}

Operand compile_choice(Builder& builder, const Syntax& node) {
    const Operand test = builder.condition(node.children[0]);
    const auto branch = [&](size_t index, bool taken_if) {
        return builder.unless_dead(test.known && (test.value() != 0) != taken_if,
                                   [&] { return builder.expression(node.children[index]); });
    };
    const Operand yes = branch(1, true);
    const Operand no = branch(2, false);
    if (test.known) {
        return test.value() != 0 ? yes : no;
    }
    std::vector<double> among;
    if (yes.type == Type::text && !yes.among.empty() && !no.among.empty()) {
        among.assign(yes.among.begin(), yes.among.end());
        among.insert(among.end(), no.among.begin(), no.among.end());
    }
    return {.op = builder.make<ChooseOp>(test, yes, no),
            .type = either_type(yes.type, no.type),
            .pace = std::max({test.pace, yes.pace, no.pace}),
            .offset = node.offset,
            .among = among.empty() ? std::span<double>() : builder.keep(among)};
}

/// Notes `x.state == "word"`, so that a misspelt state is not just false for ever.
void note_state(Builder& builder, const Syntax& figure, const Syntax& text) {
    if (figure.kind == Syntax::Kind::member && figure.text == "state" && figure.children[0].text != "item" &&
        text.kind == Syntax::Kind::text) {
        builder.note_need(builder.program.states_named, text.text, text.offset);
    }
}

}  // namespace

Operand compile_logic(Builder& builder, const Syntax& node) {
    if (node.kind == Syntax::Kind::chain) {
        return compile_chain(builder, node);
    }
    if (node.kind == Syntax::Kind::choose) {
        return compile_choice(builder, node);
    }
    if (node.kind == Syntax::Kind::invert) {
        const Operand test = builder.condition(node.children[0]);
        const Operand result{
            .op = builder.make<NotOp>(test), .type = Type::truth, .pace = test.pace, .offset = node.offset};
        return test.known ? builder.fold(result) : result;
    }
    if (node.op == Operator::both || node.op == Operator::either) {
        return junction(builder, node.op, builder.condition(node.children[0]), node.offset,
                        [&] { return builder.condition(node.children[1]); });
    }
    const Operand left = builder.value(node.children[0]);
    note_state(builder, node.children[0], node.children[1]);
    return compile_binary(builder, node.op, left, builder.value(node.children[1]), node.offset);
}

}  // namespace sluice
