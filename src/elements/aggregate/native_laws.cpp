// Laws and rules that are written in C++, put into the form that compiled scripts have.
#include <sluice/aggregate.h>

#include "elements/aggregate/body.h"

namespace sluice {
namespace {

template <class Function>
class NativeOp final : public Op {
public:
    explicit NativeOp(Function function) : function_(std::move(function)) {}
    double eval(Frame& frame) const override { return function_(frame); }

private:
    Function function_;
};

template <class Function>
const Op* native_op(Arena& arena, Function function) {
    return arena.make<NativeOp<Function>>(std::move(function));
}

Outline outline_of(const Coordinate& coordinate) {
    return {.moves = coordinate.moves(), .smooth = coordinate.moves(), .op = coordinate.read_op};
}

template <class Combine>
Outline join_outlines(Arena& arena, Outline::Kind kind, const Outline& left, const Outline& right, Combine combine) {
    auto* parts = arena.make<std::array<Outline, 2>>(std::array{left, right});
    const Op* op = native_op(arena, [a = left.op, b = right.op, combine](Frame& frame) {
        return static_cast<double>(combine(a->eval(frame), b->eval(frame)));
    });
    return {.kind = kind, .moves = left.moves || right.moves, .is_truth = true, .op = op, .parts = *parts};
}

Outline outline_of(Arena& arena, const AggregateBody& body, const Aggregate::Bound& bound) {
    using Is = Aggregate::Bound::Is;
    using Kind = Outline::Kind;
    const Outline left = outline_of(*body.coordinates.at(static_cast<size_t>(bound.variable)));
    const Outline right = bound.other ? outline_of(*body.coordinates.at(static_cast<size_t>(*bound.other)))
                                      : Outline{.op = native_op(arena, [x = bound.level](Frame&) { return x; })};
    switch (bound.is) {
        case Is::below: return join_outlines(arena, Kind::less, left, right, std::less());
        case Is::at_most: return join_outlines(arena, Kind::less_equal, left, right, std::less_equal());
        case Is::above: return join_outlines(arena, Kind::greater, left, right, std::greater());
        default: return join_outlines(arena, Kind::greater_equal, left, right, std::greater_equal());
    }
}

}  // namespace

void Aggregate::set_law(Var variable, std::function<double(double time)> law) {
    Coordinate& coordinate = *body_->coordinates.at(static_cast<size_t>(variable));
    const bool is_closed = coordinate.law == Law::closed_form;
    const bool moves = coordinate.law != Law::constant_rate;
    const Op* op = native_op(run().arena(), [law = std::move(law), body = body_, is_closed](Frame& frame) {
        return law(is_closed ? body->elapsed : to_units(frame.now));
    });
    coordinate.formula = {.moves = moves, .smooth = moves, .op = op};
}

void Aggregate::add_rule(const std::vector<Bound>& bounds, std::function<void()> action, bool edge) {
    static constexpr Reads own_state{.continuous = true};
    Arena& arena = run().arena();
    Outline all{.is_truth = true, .op = native_op(arena, [](Frame&) { return 1.0; })};
    for (const Bound& bound : bounds) {
        all = join_outlines(arena, Outline::Kind::both, all, outline_of(arena, *body_, bound), std::logical_and());
    }
    const Op* act = native_op(arena, [action = std::move(action)](Frame&) {
        action();
        return unset;
    });
    body_->rules.emplace_back(*body_, Expr(all.op, &own_state), all, *act, edge);
}

}  // namespace sluice
