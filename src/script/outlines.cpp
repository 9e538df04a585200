// Keeps the structure of an expression while it compiles, for `Use::outline`.
#include "script/functions.h"

#include <algorithm>

namespace sluice {
namespace {

Outline::Kind outline_kind(Operator op) {
    switch (op) {
        case Operator::add: return Outline::Kind::add;
        case Operator::subtract: return Outline::Kind::subtract;
        case Operator::multiply: return Outline::Kind::multiply;
        case Operator::divide: return Outline::Kind::divide;
        case Operator::power: return Outline::Kind::power;
        case Operator::less: return Outline::Kind::less;
        case Operator::less_equal: return Outline::Kind::less_equal;
        case Operator::greater: return Outline::Kind::greater;
        case Operator::greater_equal: return Outline::Kind::greater_equal;
        case Operator::both: return Outline::Kind::both;
        case Operator::either: return Outline::Kind::either;
        default: return Outline::Kind::whole;
    }
}

Outline::Kind outline_kind(const Syntax& node) {
    const auto is_named = [](const Syntax& child) { return child.kind == Syntax::Kind::named; };
    switch (node.kind) {
        case Syntax::Kind::name: return node.text == "now" ? Outline::Kind::now : Outline::Kind::whole;
        case Syntax::Kind::binary: return outline_kind(node.op);
        case Syntax::Kind::negate: return Outline::Kind::negate;
        case Syntax::Kind::invert: return Outline::Kind::invert;
        case Syntax::Kind::choose: return Outline::Kind::choose;
        case Syntax::Kind::call:
            return std::ranges::any_of(node.children, is_named) ? Outline::Kind::whole : Outline::Kind::call;
        default: return Outline::Kind::whole;
    }
}

/// `a < b < c` as `a < b and b < c`, which is the same where nothing draws. None if that would repeat too much.
std::optional<Syntax> unchained(const Syntax& node) {
    if (node.kind != Syntax::Kind::chain || node.children.size() != 3 || node.height > 8) {
        return std::nullopt;
    }
    const auto binary = [](Operator op, uint32_t offset, const Syntax& left, const Syntax& right) {
        return Syntax{.kind = Syntax::Kind::binary, .op = op, .offset = offset, .children = {left, right}};
    };
    const Syntax& first = node.children[1];
    const Syntax& second = node.children[2];
    return binary(Operator::both, node.offset, binary(first.op, first.offset, node.children[0], first.children[0]),
                  binary(second.op, second.offset, first.children[0], second.children[0]));
}

}  // namespace

Operand Builder::outlined(const Syntax& node) {
    if (const std::optional<Syntax> pair = use.watched ? unchained(node) : std::nullopt) {
        return outlined(*pair);
    }
    std::vector<Outline> outer = std::exchange(outlines_, {});
    const Operand result = expression_alone(node);
    const std::vector<Outline> parts = std::exchange(outlines_, std::move(outer));

    // A formula, or a choice that a constant decides, is just one of its parts.
    if (const auto same = std::ranges::find(parts, result.op, &Outline::op); same != parts.end()) {
        outlines_.push_back(*same);
        return result;
    }
    Outline outline{.moves = result.moves(),
                    .smooth = result.pace == Pace::smooth,
                    .is_truth = result.type == Type::truth,
                    .op = result.op,
                    .slot = result.slot};
    if (outline.moves && parts.size() == node.children.size()) {
        outline.kind = outline_kind(node);
    }
    if (outline.kind != Outline::Kind::whole) {
        outline.parts = keep(parts);
        outline.function = outline.kind == Outline::Kind::call ? find_function(node.text)->name : "";
    }
    outlines_.push_back(outline);
    return result;
}

Outline Builder::outline(const Op& whole) const {
    if (outlines_.size() == 1 && reads_.continuous) {
        return outlines_.front();
    }
    const double* slot = outlines_.size() == 1 && outlines_.front().op == &whole ? outlines_.front().slot : nullptr;
    return {.moves = reads_.continuous, .smooth = reads_.continuous, .op = &whole, .slot = slot};
}

}  // namespace sluice
