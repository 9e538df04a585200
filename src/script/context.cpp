#include "script/context.h"

#include <sluice/element.h>

#include "script/clock.h"

#include <fmt/core.h>

namespace sluice {
namespace {

class LocalOp final : public Op {
public:
    explicit LocalOp(const double* cell) : cell_(cell) {}
    double eval(Frame& /*frame*/) const override { return cell_[0]; }
    Range range(Frame& /*frame*/, Tick /*until*/) const override { return {cell_[0], cell_[1]}; }

private:
    const double* cell_;
};

class AttributeOp final : public Op {
public:
    AttributeOp(uint32_t slot, Where where) : slot_(slot), where_(where) {}

    double eval(Frame& frame) const override {
        const double value = frame.item->attribute(slot_);
        if (kind_of(value) == ValueKind::unset) [[unlikely]] {
            fail(*frame.item);
        }
        return value;
    }

private:
    [[noreturn]] [[gnu::noinline]] void fail(const Item& item) const {
        const std::string& name = where_.run().items().attribute_names()[slot_];
        where_.fail(fmt::format("the attribute '{}' of item {} is not set", name, uint64_t{item.id}),
                    fmt::format("set it in the `on_create` of every source, or test has(item.{}) first", name));
    }

    uint32_t slot_;
    Where where_;
};

/// An op whose value only events change.
template <class Read>
class FrameOp final : public Op {
public:
    explicit FrameOp(Read read) : read_(read) {}
    double eval(Frame& frame) const override { return read_(frame); }

private:
    Read read_;
};

template <class Read>
Operand from_frame(Builder& builder, Type type, uint32_t offset, Read read) {
    return {.op = builder.make<FrameOp<Read>>(read), .type = type, .offset = offset};
}

}  // namespace

Operand load_local(Builder& builder, const Local& local, uint32_t offset) {
    // In a loop, a statement further down may yet give it a value that moves.
    const Pace least = builder.use.watched ? Pace::stepwise : Pace::still;
    return {.op = builder.make<LocalOp>(local.cell),
            .pace = std::max(local.pace, least),
            .offset = offset,
            .slot = local.cell};
}

Operand load_attribute(Builder& builder, const Syntax& member, bool only_assigned) {
    builder.note_item(member.children[0].offset);
    if (only_assigned) {
        builder.program.attributes_set.insert(member.text);
    } else {
        builder.note_need(builder.program.attributes_read, member.text, member.offset);
    }
    if (member.text == "age") {
        return load_age(builder, member.offset);
    }
    if (member.text == "id") {
        return from_frame(builder, Type::number, member.offset,
                          [](Frame& frame) { return static_cast<double>(frame.item->id); });
    }
    const uint32_t slot = builder.run.items().attribute(member.text);
    return {.op = builder.make<AttributeOp>(slot, builder.where(member.offset)),
            .offset = member.offset,
            .attribute = static_cast<int32_t>(slot)};
}

Operand attribute_is_set(Builder& builder, const Operand& attribute) {
    return from_frame(builder, Type::truth, attribute.offset, [slot = attribute.attribute](Frame& frame) {
        return static_cast<double>(kind_of(frame.item->attribute(slot)) != ValueKind::unset);
    });
}

Operand load_message(Builder& builder, const Syntax& name, const Syntax* step) {
    builder.note_read(name.offset, "`msg`");
    if (!builder.use.message) {
        throw ScriptError(name.offset, "there is no message here", "only `on_message` can read `msg`");
    }
    if (step == nullptr) {
        const double list = builder.scratch_list();
        return from_frame(builder, Type::list, name.offset,
                          [list, items = &builder.run.values().list_of(list)](Frame& frame) {
                              items->assign(frame.message->parameters.begin(), frame.message->parameters.end());
                              return list;
                          });
    }
    if (step->kind == Syntax::Kind::index) {
        const Operand index = builder.number(step->children[1]);
        return from_frame(builder, Type::any, name.offset,
                          [op = index.op, where = builder.where(index.offset)](Frame& frame) {
                              const std::span<const double> values = frame.message->parameters;
                              return values[where.position(op->eval(frame), values.size())];
                          });
    }
    if (step->text != "sender") {
        throw ScriptError(step->offset, fmt::format("a message has no '{}'", step->text),
                          "use msg.sender, msg[0] or len(msg)");
    }
    return from_frame(builder, Type::any, name.offset, [](Frame& frame) {
        return frame.message->sender != nullptr ? frame.message->sender->as_value() : 0;
    });
}

}  // namespace sluice
