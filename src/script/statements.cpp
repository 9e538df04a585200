// Blocks, `if`, `for`, `let` and `return`. A statement's value is that of the last one it ran, or `unset`.
//
// Their `range` runs them on ranges. Where that cannot tell which way to go, it returns "anything" from the script, and
// the search tries a shorter span.
#include <sluice/limits.h>

#include "script/builder.h"
#include "script/context.h"
#include "script/interval.h"
#include "script/lists.h"
#include "script/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sluice {
namespace {

using interval::give_up;

class BlockOp final : public Op {
public:
    explicit BlockOp(std::span<const Op* const> statements) : statements_(statements) {}

    double eval(Frame& frame) const override {
        return each(frame, unset, [&](const Op& op) { return op.eval(frame); });
    }
    Range range(Frame& frame, Tick until) const override {
        return each(frame, interval::anything, [&](const Op& op) { return op.range(frame, until); });
    }

private:
    template <class Result, class Step>
    Result each(Frame& frame, Result result, Step step) const {
        for (const Op* statement : statements_) {
            result = step(*statement);
            if (frame.returned) {
                break;
            }
        }
        return result;
    }

    std::span<const Op* const> statements_;
};

class BranchOp final : public Op {
public:
    BranchOp(const Op* test, const Op* yes, const Op* no) : test_(test), yes_(yes), no_(no) {}

    double eval(Frame& frame) const override { return (test_->eval(frame) != 0 ? yes_ : no_)->eval(frame); }
    Range range(Frame& frame, Tick until) const override {
        const Range test = test_->range(frame, until);
        return interval::is_point(test) ? (test.low != 0 ? yes_ : no_)->range(frame, until) : give_up(frame);
    }

private:
    const Op* test_;
    const Op* yes_;
    const Op* no_;
};

class ReturnOp final : public Op {
public:
    explicit ReturnOp(const Op* value) : value_(value) {}

    double eval(Frame& frame) const override { return leave(frame, value_->eval(frame)); }
    Range range(Frame& frame, Tick until) const override { return leave(frame, value_->range(frame, until)); }

private:
    template <class Result>
    static Result leave(Frame& frame, Result result) {
        frame.returned = true;
        return result;
    }

    const Op* value_;
};

/// Counts through a sequence, with the body reading `*counter`.
class LoopOp final : public Op {
public:
    LoopOp(std::array<const Op*, 3> bounds, double* counter, const Op* body, Where where)
        : bounds_(bounds), counter_(counter), body_(body), where_(where) {}

    double eval(Frame& frame) const override {
        const Sequence steps{bounds_[0]->eval(frame), bounds_[1]->eval(frame), bounds_[2]->eval(frame), where_};
        return turn(frame, steps, unset, [&] { return body_->eval(frame); });
    }

    Range range(Frame& frame, Tick until) const override {
        std::array<Range, 3> bounds{};
        std::ranges::transform(bounds_, bounds.begin(), [&](const Op* op) { return op->range(frame, until); });
        if (!std::ranges::all_of(bounds, interval::is_point)) {
            return give_up(frame);
        }
        return turn(frame, Sequence(bounds[0].low, bounds[1].low, bounds[2].low, where_), interval::point(unset),
                    [&] { return body_->range(frame, until); });
    }

private:
    template <class Result, class Body>
    Result turn(Frame& frame, const Sequence& steps, Result nothing, Body body) const {
        for (double i = 0; i < steps.count; ++i) {
            if (++frame.turns > limits::script_turns) [[unlikely]] {
                where_.fail(fmt::format("the script's loops have turned more than {} times", limits::script_turns),
                            "check the end of the range");
            }
            counter_[0] = counter_[1] = steps[i];
            const Result result = body();
            if (frame.returned) {
                return result;
            }
        }
        return nothing;
    }

    std::array<const Op*, 3> bounds_;
    double* counter_;
    const Op* body_;
    Where where_;
};

/// The length of the list in a cell, which a loop goes through.
class CellLengthOp final : public Op {
public:
    CellLengthOp(const double* cell, Where where) : cell_(cell), where_(where) {}

    double eval(Frame& /*frame*/) const override { return static_cast<double>(where_.list(cell_[0]).size()); }
    Range range(Frame& frame, Tick /*until*/) const override {
        return same_value(cell_[0], cell_[1]) ? interval::point(eval(frame)) : interval::anything;
    }

private:
    const double* cell_;
    Where where_;
};

/// A whole script that has `let`, `for` or `return`.
class ScriptOp final : public Op {
public:
    ScriptOp(const Op* body, std::span<double* const> cells, ListPool* lists)
        : body_(body), cells_(cells), lists_(lists) {}

    double eval(Frame& frame) const override {
        if (running_) [[unlikely]] {
            return reenter(frame);
        }
        const Running running(running_);
        Frame inner = frame;
        return body_->eval(inner);
    }
    Range range(Frame& frame, Tick until) const override {
        Frame inner = frame;
        return body_->range(inner, until);
    }

private:
    struct Running {
        explicit Running(bool& its_flag) : flag(its_flag) { flag = true; }
        ~Running() { flag = false; }
        bool& flag;
    };

    /// Names have fixed cells, which is quickest, so a message that leads back here must set the outer values aside.
    double reenter(Frame frame) const {
        const size_t first = aside_.size();
        for (double* cell : cells_) {
            aside_.push_back(std::exchange(*cell, 0));
        }
        double result = body_->eval(frame);
        if (!cells_.empty()) {
            result = lists_->frozen(result);
        }
        for (size_t i = 0; i < cells_.size(); ++i) {
            lists_->release(std::exchange(*cells_[i], aside_[first + i]));
        }
        aside_.resize(first);
        return result;
    }

    const Op* body_;
    std::span<double* const> cells_;
    ListPool* lists_;
    mutable std::vector<double> aside_;
    mutable bool running_ = false;
};

/// Gives a value that an element can keep.
class ValueOp final : public Op {
public:
    ValueOp(const Op* op, Where where) : op_(op), where_(where) {}

    double eval(Frame& frame) const override {
        const double value = op_->eval(frame);
        if (kind_of(value) == ValueKind::unset) [[unlikely]] {
            where_.refuse(value, "a value");
        }
        return std::isnan(value) ? freeze(where_.run().values(), value) : value;
    }
    Range range(Frame& frame, Tick until) const override { return op_->range(frame, until); }

private:
    const Op* op_;
    Where where_;
};

class Statements {
public:
    explicit Statements(Builder& builder) : builder_(builder) {}

    Operand script(const Syntax& root, const Use& use) {
        Operand result = statement(root, !use.statements || use.message || use.any_value);
        if (returns_ || !builder_.cells().empty()) {
            ListPool* lists = builder_.cells().empty() ? nullptr : &builder_.lists();
            for (double* cell : builder_.cells()) {
                lists->add_local(*cell);
            }
            result = {.op = builder_.make<ScriptOp>(result.op, builder_.keep(builder_.cells()), lists),
                      .type = returns_ ? Type::any : result.type,
                      .pace = returns_ ? Pace::smooth : result.pace,
                      .offset = result.offset};
        }
        if (!use.statements && result.type == Type::nothing) {
            const bool assigns = root.kind == Syntax::Kind::assign && root.op == Operator::none;
            throw ScriptError(result.offset, "this script gives no value",
                              assigns ? "to compare, write `==`" : "end it with an expression or a `return`");
        }
        if (&use == &builder_.use && !use.statements && use.any_value && !result.known && result.type >= Type::list) {
            result = {
                .op = builder_.make<ValueOp>(result.op, builder_.where(0)), .type = result.type, .pace = result.pace};
        }
        return result;
    }

private:
    /// `wanted` says whether anything uses its value.
    Operand statement(const Syntax& node, bool wanted) {
        switch (node.kind) {
            case Syntax::Kind::block: return block(node, wanted);
            case Syntax::Kind::branch: return branch(node, wanted);
            case Syntax::Kind::loop: return loop(node);
            case Syntax::Kind::let: return let(node);
            case Syntax::Kind::assign: return compile_assignment(builder_, node);
            case Syntax::Kind::give:
                if (wanted && !node.children.empty()) {
                    return builder_.value(node.children[0]);  // Nothing comes after it.
                }
                returns_ = true;
                return plain(
                    builder_.make<ReturnOp>((node.children.empty() ? nothing() : builder_.value(node.children[0])).op),
                    node);
            default: break;
        }
        const uint32_t acts = builder_.effects() - builder_.draws();
        const Operand result = builder_.expression(node);
        if (!wanted && acts == builder_.effects() - builder_.draws()) {
            throw ScriptError(node.offset, "nothing uses this value",
                              node.op == Operator::equal
                                  ? "to assign, write `=`"
                                  : "assign it, or end the line before with the operator that joins them");
        }
        return result;
    }

    Operand nothing() { return builder_.constant(unset); }
    static Operand plain(const Op* op, const Syntax& node) {
        return {.op = op, .type = Type::nothing, .offset = node.offset};
    }

    Operand in_order(const std::vector<Operand>& statements) {
        if (statements.size() <= 1) {
            return statements.empty() ? nothing() : statements[0];
        }
        const Operand& last = statements.back();
        return {.op = builder_.make<BlockOp>(builder_.keep_ops(statements)),
                .type = last.type,
                .pace = last.pace,
                .offset = last.offset};
    }

    Operand block(const Syntax& node, bool wanted) {
        const size_t outer = builder_.locals.size();
        std::vector<Operand> statements;
        statements.reserve(node.children.size());
        for (const Syntax& child : node.children) {
            statements.push_back(statement(child, wanted && &child == &node.children.back()));
        }
        builder_.locals.resize(outer);
        return in_order(statements);
    }

    Operand branch(const Syntax& node, bool wanted) {
        const Operand test = builder_.condition(node.children[0]);
        const auto part = [&](size_t index, bool taken_if) {
            return builder_.unless_dead(test.known && (test.value() != 0) != taken_if, [&] {
                return index < node.children.size() ? statement(node.children[index], wanted) : nothing();
            });
        };
        const Operand yes = part(1, true);
        const Operand no = part(2, false);
        if (test.known) {
            return test.value() != 0 ? yes : no;
        }
        return {.op = builder_.make<BranchOp>(test.op, yes.op, no.op),
                .type = either_type(yes.type, no.type),
                .pace = std::max({test.pace, yes.pace, no.pace}),
                .offset = node.offset};
    }

    /// Makes the name that `node` declares, and gives the statement that sets it.
    Operand declare(const Syntax& node, const Operand& value, std::span<const Symbol> among = {}) {
        if (is_reserved_name(node.text)) {
            throw ScriptError(node.offset, fmt::format("'{}' already has a meaning", node.text), "choose another name");
        }
        builder_.locals.push_back({node.text, builder_.new_cell(), value.pace, among});
        return store_local(builder_, builder_.locals.back().cell, value);
    }

    Operand let(const Syntax& node) {
        const Syntax& value = node.children[0];
        if (value.kind == Syntax::Kind::index) {
            const Symbol array = find_symbol(builder_, value.children[0]);
            if (!array.entries.empty() && array.entries[0].kind == Symbol::Kind::instance) {
                return declare(node, builder_.number(value.children[1]), array.entries);
            }
        }
        return declare(node, builder_.value(value));
    }

    Operand loop(const Syntax& node) {
        const Syntax& over = node.children[0];
        const size_t outer = builder_.locals.size();
        const Local counter{.cell = builder_.new_cell()};
        const Operand position = load_local(builder_, counter, over.offset);
        std::array bounds{builder_.constant(0), builder_.constant(0), builder_.constant(1)};
        std::vector<Operand> steps;
        Operand first;
        if (over.kind == Syntax::Kind::call && over.text == "range") {
            bounds = sequence_bounds(builder_, over);
            first = declare(node, position);
        } else if (const Symbol array = find_symbol(builder_, over); !array.entries.empty()) {
            bounds[1] = builder_.constant(static_cast<double>(array.entries.size()));
            first = declare(node, position, array.entries);
        } else if (const Operand list = builder_.as(Type::list, builder_.value(over));
                   list.pace == Pace::smooth && builder_.use.watched && !list.entries.empty()) {
            bounds[1] = builder_.constant(static_cast<double>(list.entries.size()));
            first = declare(node, builder_.entry(list, position));
        } else {
            // The loop has its own copy, so the body may change the list.
            const Local copy{.cell = builder_.new_cell(), .pace = list.pace};
            steps.push_back(store_local(builder_, copy.cell, list));
            bounds[1].op = builder_.make<CellLengthOp>(copy.cell, builder_.where(over.offset));
            first = declare(node, builder_.entry(load_local(builder_, copy, over.offset), position));
        }
        const Operand body = in_order({first, block(node.children[1], false)});
        builder_.locals.resize(outer);
        steps.push_back(plain(builder_.make<LoopOp>(std::array{bounds[0].op, bounds[1].op, bounds[2].op}, counter.cell,
                                                    body.op, builder_.where(over.offset)),
                              node));
        return in_order(steps);
    }

    Builder& builder_;
    bool returns_ = false;
};

}  // namespace

Operand compile_script(Builder& builder, const Syntax& root, const Use& use) {
    return Statements(builder).script(root, use);
}

}  // namespace sluice
