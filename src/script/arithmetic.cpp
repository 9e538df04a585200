// Arithmetic and comparisons.
#include "script/builder.h"
#include "script/clock.h"
#include "script/interval.h"
#include "script/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

bool is_equality(Operator op) { return op == Operator::equal || op == Operator::not_equal; }

/// All but the usual case, which the subclasses have.
class BinaryBase : public Op {
public:
    BinaryBase(Operator op, const Operand& left, const Operand& right, Where where)
        : left_(left.op),
          right_(right.op),
          where_(where),
          op_(op),
          left_is_attribute_(left.attribute >= 0),
          right_is_attribute_(right.attribute >= 0) {}

    Range range(Frame& frame, Tick until) const final {
        const Range a = left_->range(frame, until);
        const Range b = right_->range(frame, until);
        if (interval::is_point(a) && interval::is_point(b) && std::isunordered(a.low, b.low)) {
            return interval::point(unusual(frame, a.low, b.low));
        }
        return interval::calculate(op_, a, b);
    }

protected:
    /// Every value that is not a number is a NaN, so one test sends them all here.
    [[gnu::noinline]] double unusual(Frame& frame, double a, double b) const {
        if (kind_of(a) == ValueKind::unset) {
            where_.refuse(left_is_attribute_ ? left_->eval(frame) : a, "a value");
        }
        if (kind_of(b) == ValueKind::unset) {
            where_.refuse(right_is_attribute_ ? right_->eval(frame) : b, "a value");
        }
        if (is_equality(op_)) {
            return static_cast<double>(equal_values(where_.run().values(), a, b) == (op_ == Operator::equal));
        }
        a = where_.number(a);
        return calculate(op_, a, where_.number(b));
    }

private:
    const Op* left_;
    const Op* right_;
    Where where_;
    Operator op_;
    bool left_is_attribute_;
    bool right_is_attribute_;
};

template <Operator op, class Left, class Right>
class BinaryOp final : public BinaryBase {
public:
    BinaryOp(Left left, Right right, const Operand& left_operand, const Operand& right_operand, Where where)
        : BinaryBase(op, left_operand, right_operand, where), fetch_left_(left), fetch_right_(right) {}

    double eval(Frame& frame) const override {
        const double a = fetch_left_(frame);
        const double b = fetch_right_(frame);
        if (std::isunordered(a, b)) [[unlikely]] {
            return unusual(frame, a, b);
        }
        return calculate(op, a, b);
    }

private:
    Left fetch_left_;
    Right fetch_right_;
};

/// Finds the op for `wanted` among the operators from `op` on.
template <Operator op = Operator::add>
const Op* make_binary(Builder& builder, Operator wanted, const Operand& left, const Operand& right, Where where) {
    if constexpr (op != Operator::not_equal) {
        if (wanted != op) {
            return make_binary<Operator(static_cast<int>(op) + 1)>(builder, wanted, left, right, where);
        }
    }
    return with_fetch(left, [&](auto fetch_left) {
        return with_fetch(right, [&](auto fetch_right) -> const Op* {
            using Made = BinaryOp<op, decltype(fetch_left), decltype(fetch_right)>;
            return new (builder.run.arena().allocate(sizeof(Made), alignof(Made)))
                Made(fetch_left, fetch_right, left, right, where);
        });
    });
}

void check_operands(const Builder& builder, Operator op, const Operand& left, const Operand& right) {
    if (!is_equality(op)) {
        builder.expect(Type::number, left);
        builder.expect(Type::number, right);
        return;
    }
    builder.expect_steady(left, fmt::format("`{}`", spelling(op)));
    builder.expect_steady(right, fmt::format("`{}`", spelling(op)));
    if (left.type != Type::any && right.type != Type::any && !(left.known && right.known)) {
        builder.expect(left.is_number() ? Type::number : left.type, right);
    }
}

}  // namespace

Operand compile_binary(Builder& builder, Operator op, const Operand& left, const Operand& right, uint32_t offset) {
    check_operands(builder, op, left, right);
    Operand result{.type = is_comparison(op) ? Type::truth : Type::number,
                   .pace = std::min(std::max(left.pace, right.pace), is_comparison(op) ? Pace::stepwise : Pace::smooth),
                   .offset = offset};
    if (left.known && right.known && left.is_number() && right.is_number()) {
        Operand folded = builder.constant(calculate(op, left.value(), right.value()), offset);
        folded.type = result.type;
        return folded;
    }
    if (compile_on_clock(builder, op, left, right, result)) {
        return result;
    }
    result.op = make_binary(builder, op, left, right, builder.where(offset));
    return left.known && right.known ? builder.fold(result) : result;
}

}  // namespace sluice
