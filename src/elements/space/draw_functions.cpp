// Script functions about places and pictures.
#include <fmt/core.h>
#include <sluice/limits.h>

#include "elements/space/body.h"
#include "elements/space/point_argument.h"

namespace sluice {
namespace {

/// Runs `paint(drawing, frame)`.
template <class Paint>
class PaintOp final : public Op {
public:
    PaintOp(Space& space, Paint paint) : space_(space), paint_(paint) {}
    double eval(Frame& frame) const override {
        paint_(*space_.canvas, frame);
        return unset;
    }

private:
    Space& space_;
    Paint paint_;
};

template <class Paint>
Operand painting(Call& call, Paint paint) {
    if (!call.builder.use.drawing) {
        throw ScriptError(call.node.offset, fmt::format("{}() belongs in `on_draw`", call.function.name),
                          "keep what it should show in a variable, and read that there");
    }
    call.builder.note_read(call.node.offset, "drawing");
    call.builder.note_mark();
    return call.result(call.builder.make<PaintOp<Paint>>(call.builder.run.service<Space>(), paint), Type::nothing);
}

/// Any value as text, or nothing if the argument is left out.
auto text_argument(Call& call, size_t index) {
    const Op* op = call.argument(index) != nullptr ? call.value(index).op : nullptr;
    return [op, &run = call.builder.run](Frame& frame) {
        if (op == nullptr) {
            return std::string();
        }
        const double value = op->eval(frame);
        return kind_of(value) == ValueKind::number ? fmt::format("{:.6g}", value) : run.describe(value);
    };
}

template <Mark::Kind kind>
Operand add_mark(Call& call) {
    const PointArgument at(call, 0);
    const std::optional<PointArgument> extent =
        kind == Mark::Kind::text ? std::nullopt : std::optional(PointArgument(call, 1));
    const auto text = text_argument(call, 1);
    const auto color = text_argument(call, 2);
    return painting(call, [=, where = call.where()](Drawing& drawing, Frame& frame) {
        if (drawing.marks.size() == limits::marks) {
            where.fail(fmt::format("it draws more than {} things", limits::marks));
        }
        drawing.marks.push_back(
            {kind, at(frame), extent ? (*extent)(frame) : Vec(), extent ? "" : text(frame), color(frame)});
    });
}

Operand set_color(Call& call) {
    return painting(call,
                    [color = text_argument(call, 0)](Drawing& drawing, Frame& frame) { drawing.color = color(frame); });
}

Operand hide_default(Call& call) {
    return painting(call, [](Drawing& drawing, Frame& /*frame*/) { drawing.own_drawing = false; });
}

class LocationOp final : public Op {
public:
    /// With no `element`, it is that of the item.
    LocationOp(Run& run, const Op* element, double list) : run_(run), element_(element), list_(list) {}

    double eval(Frame& frame) const override {
        const Vec at = (element_ != nullptr ? pose_of(*run_.identity(index_of(element_->eval(frame))).element)
                                            : pose_of(*frame.item))
                           .position;
        run_.values().list_of(list_) = {at.x, at.y, at.z};
        return list_;
    }

private:
    Run& run_;
    const Op* element_;
    double list_;
};

Operand locate_something(Call& call) {
    Builder& builder = call.builder;
    builder.note_read(call.node.offset, "a location");
    if (builder.use.watched) {
        throw ScriptError(call.node.offset, "the engine watches this expression, so it cannot use location()",
                          "read NAME.location.x, .y and .z");
    }
    const Syntax& what = *call.argument(0);
    const bool of_item = what.kind == Syntax::Kind::name && what.text == "item";
    if (of_item) {
        builder.note_item(what.offset);
    }
    builder.note_outside();
    builder.run.service<Space>();
    const Op* element = of_item ? nullptr : call.as(Type::element, 0).op;
    return call.result(builder.make<LocationOp>(builder.run, element, builder.scratch_list()), Type::list);
}

std::vector<Function> picture_functions() {
    return {
        {"location", {"what"}, "Where an element, or `item`, is now: [x, y, z].", locate_something},
        {"draw_box",
         {"at", "size", "color?"},
         "In on_draw: a box with the centre of its base at `at`, in the element's frame.",
         add_mark<Mark::Kind::box>},
        {"draw_line", {"start", "end", "color?"}, "In on_draw: a line.", add_mark<Mark::Kind::line>},
        {"draw_text", {"at", "value", "color?"}, "In on_draw: a text or a number.", add_mark<Mark::Kind::text>},
        {"draw_color", {"color"}, "In on_draw: the colour of the element itself.", set_color},
        {"hide_default", {}, "In on_draw: leaves out the type's own drawing.", hide_default},
    };
}

const FunctionGroup picture_group("Places and pictures", picture_functions);

}  // namespace
}  // namespace sluice
