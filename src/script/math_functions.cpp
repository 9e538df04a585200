// Functions of numbers, and those that reduce several to one.
#include "script/functions.h"
#include "script/interval.h"

#include <algorithm>

namespace sluice {
namespace {

using Curve = double (*)(double);

class CurveOp final : public Op {
public:
    /// Without `enclose`, the curve never falls.
    CurveOp(Curve curve, Range (*enclose)(Range), const Op* x) : curve_(curve), enclose_(enclose), x_(x) {}

    double eval(Frame& frame) const override { return curve_(x_->eval(frame)); }
    Range range(Frame& frame, Tick until) const override {
        const Range x = x_->range(frame, until);
        return enclose_ != nullptr ? enclose_(x) : interval::rising(curve_, x);
    }

private:
    Curve curve_;
    Range (*enclose_)(Range);
    const Op* x_;
};

Operand curve(Call& call, Curve function, Range (*enclose)(Range) = nullptr, Pace fastest = Pace::smooth) {
    const Operand x = call.number(0);
    if (x.known) {
        return call.builder.constant(function(x.value()), call.node.offset);
    }
    Operand made = call.result(call.builder.make<CurveOp>(function, enclose, x.op), Type::number);
    made.pace = std::min(x.pace, fastest);
    return made;
}

Operand stairs(Call& call, Curve function) { return curve(call, function, nullptr, Pace::stepwise); }

// Unlike std::min, these pass on a NaN from either side.
struct Least {
    static constexpr double start = infinite;
    static double join(double a, double b) { return a < b || std::isnan(a) ? a : b; }
    static Range join(Range a, Range b) { return interval::min(a, b); }
};

struct Greatest {
    static constexpr double start = -infinite;
    static double join(double a, double b) { return a > b || std::isnan(a) ? a : b; }
    static Range join(Range a, Range b) { return interval::max(a, b); }
};

struct Total {
    static constexpr double start = 0;
    static double join(double a, double b) { return a + b; }
    static Range join(Range a, Range b) { return interval::calculate(Operator::add, a, b); }
};

template <class Rule>
class ReduceOp final : public Op {
public:
    explicit ReduceOp(std::span<const Op* const> terms) : terms_(terms) {}

    double eval(Frame& frame) const override {
        double all = Rule::start;
        for (const Op* term : terms_) {
            all = Rule::join(all, term->eval(frame));
        }
        return all;
    }
    Range range(Frame& frame, Tick until) const override {
        Range all = interval::point(Rule::start);
        for (const Op* term : terms_) {
            all = Rule::join(all, term->range(frame, until));
        }
        return all;
    }

private:
    std::span<const Op* const> terms_;
};

template <class Rule>
double reduce_list(const Arguments& given) {
    double all = Rule::start;
    for (const double entry : given.list(0)) {
        all = Rule::join(all, given.where.number(entry));
    }
    return all;
}

/// The numbers to reduce, or the one list that holds them.
struct Terms {
    explicit Terms(Call& call) : operands{call.value(0)} {
        for (const Syntax* node : call.rest()) {
            operands.push_back(call.builder.value(*node));
        }
        if (operands.size() == 1 && !operands[0].entries.empty()) {
            const std::span<const Operand> entries = operands[0].entries;
            operands.assign(entries.begin(), entries.end());
        } else if (operands.size() == 1) {
            call.builder.expect(Type::list, operands[0]);
            is_list = true;
        }
    }

    std::vector<Operand> operands;
    bool is_list = false;
};

template <class Rule>
Operand reduce(Call& call, Terms terms) {
    if (terms.is_list) {
        return call.plain(Type::number, terms.operands, reduce_list<Rule>);
    }
    for (Operand& term : terms.operands) {
        term = call.builder.as(Type::number, term);
    }
    Operand made = call.result(call.builder.make<ReduceOp<Rule>>(call.builder.keep_ops(terms.operands)), Type::number);
    made.pace = std::ranges::max(terms.operands, {}, &Operand::pace).pace;
    return std::ranges::all_of(terms.operands, &Operand::known) ? call.builder.fold(made) : made;
}

template <class Rule>
Operand reduce_all(Call& call) {
    return reduce<Rule>(call, Terms(call));
}

Operand mean_of(Call& call) {
    const Terms terms(call);
    if (terms.is_list) {
        return call.plain(Type::number, terms.operands, [](const Arguments& given) {
            return reduce_list<Total>(given) / static_cast<double>(given.list(0).size());
        });
    }
    const Operand count = call.builder.constant(static_cast<double>(terms.operands.size()));
    return compile_binary(call.builder, Operator::divide, reduce<Total>(call, terms), count, call.node.offset);
}

std::vector<Function> math_functions() {
    return {
        {"abs",
         {"x"},
         "The size of x, without its sign.",
         [](Call& call) { return curve(call, std::fabs, interval::abs); }},
        {"floor", {"x"}, "x rounded down.", [](Call& call) { return stairs(call, std::floor); }},
        {"ceil", {"x"}, "x rounded up.", [](Call& call) { return stairs(call, std::ceil); }},
        {"round",
         {"x"},
         "The nearest whole number; halves go away from 0.",
         [](Call& call) { return stairs(call, std::round); }},
        {"sqrt", {"x"}, "The square root.", [](Call& call) { return curve(call, std::sqrt); }},
        {"exp", {"x"}, "e to the power x.", [](Call& call) { return curve(call, std::exp); }},
        {"log", {"x"}, "The natural logarithm.", [](Call& call) { return curve(call, std::log); }},
        {"sin", {"x"}, "The sine of x radians.", [](Call& call) { return curve(call, std::sin, interval::sin); }},
        {"cos", {"x"}, "The cosine of x radians.", [](Call& call) { return curve(call, std::cos, interval::cos); }},
        {"tanh", {"x"}, "The hyperbolic tangent.", [](Call& call) { return curve(call, std::tanh); }},
        {"min", {"x", "more..."}, "The least of several numbers, or of one list.", reduce_all<Least>},
        {"max", {"x", "more..."}, "The greatest of several numbers, or of one list.", reduce_all<Greatest>},
        {"sum", {"x", "more..."}, "The sum of several numbers, or of one list.", reduce_all<Total>},
        {"mean", {"x", "more..."}, "The mean of several numbers, or of one list.", mean_of},
    };
}

const FunctionGroup math_group("Numbers", math_functions);

}  // namespace
}  // namespace sluice
