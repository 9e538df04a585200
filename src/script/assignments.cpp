#include "script/assignments.h"

#include "script/interval.h"
#include "script/lists.h"

#include <fmt/core.h>

#include <utility>

namespace sluice {
namespace {

class SetVariableOp final : public Op {
public:
    SetVariableOp(Variable& variable, const Op* value, Where where)
        : variable_(variable), value_(value), where_(where) {}

    double eval(Frame& frame) const override {
        const double value = value_->eval(frame);
        if (std::isnan(value)) [[unlikely]] {
            check(value);
        }
        if (std::exchange(variable_.value, value) != value) {
            variable_.changes.notify();
        }
        return unset;
    }

private:
    void check(double value) const {
        if (kind_of(value) == ValueKind::list || kind_of(value) == ValueKind::unset) {
            where_.refuse(value, fmt::format("a single value for '{}'", variable_.name));
        }
    }

    Variable& variable_;
    const Op* value_;
    Where where_;
};

/// What the assignments that may involve a list share.
class StoreOp : public Op {
public:
    StoreOp(Builder& builder, const Operand& value)
        : value_(value.op), lists_(builder.lists()), where_(builder.where(value.offset)) {}

protected:
    const Op* value_;
    ListPool& lists_;
    Where where_;
};

class SetListVariableOp final : public StoreOp {
public:
    SetListVariableOp(Builder& builder, Variable& variable, const Operand& value)
        : StoreOp(builder, value), variable_(variable) {}

    double eval(Frame& frame) const override {
        lists_.refill(variable_.value, value_->eval(frame), where_);
        variable_.changes.notify();
        return unset;
    }

private:
    Variable& variable_;
};

class SetAttributeOp final : public StoreOp {
public:
    SetAttributeOp(Builder& builder, uint32_t slot, const Operand& value) : StoreOp(builder, value), slot_(slot) {}

    double eval(Frame& frame) const override {
        lists_.store(frame.item->attribute(slot_), value_->eval(frame), where_);
        return unset;
    }

private:
    uint32_t slot_;
};

class SetLocalOp final : public StoreOp {
public:
    SetLocalOp(Builder& builder, double* cell, const Operand& value, bool pass_on)
        : StoreOp(builder, value), cell_(cell), pass_on_(pass_on) {}

    double eval(Frame& frame) const override {
        lists_.store(cell_[0], value_->eval(frame), where_);
        return pass_on_ ? cell_[0] : unset;
    }
    Range range(Frame& frame, Tick until) const override {
        const Range value = value_->range(frame, until);
        lists_.store(cell_[0], value.low, where_);
        cell_[1] = interval::is_point(value) ? cell_[0] : value.high;
        return pass_on_ ? value : interval::point(unset);
    }

private:
    double* cell_;
    bool pass_on_;
};

/// `list[i][j] op= value`.
class SetEntryOp final : public StoreOp {
public:
    /// The list is in `*owner`, or else in the attribute that `current` reads.
    SetEntryOp(Builder& builder, double* owner, Topic* topic, const Operand& current,
               const std::vector<Operand>& indices, const Destination& assignment)
        : StoreOp(builder, assignment.value),
          owner_(owner),
          topic_(topic),
          current_(current.op),
          indices_(builder.keep_ops(indices)),
          attribute_(current.attribute),
          op_(assignment.op) {}

    double eval(Frame& frame) const override {
        std::array<double, deepest> at;  // NOLINT: filled as far as it is used
        for (size_t i = 0; i < indices_.size(); ++i) {
            at[i] = indices_[i]->eval(frame);
        }
        const double value = value_->eval(frame);
        if (owner_ == nullptr) {
            current_->eval(frame);  // Fails if the attribute is not set.
        }
        set(owner_ != nullptr ? owner_ : &frame.item->attribute(attribute_), at, value);
        if (topic_ != nullptr) {
            topic_->notify();
        }
        return unset;
    }

    /// Only the lists of a `let` can be assigned in a watched script.
    Range range(Frame& frame, Tick until) const override {
        std::array<double, deepest> at{};
        const Range value = value_->range(frame, until);
        bool known = interval::is_point(value) && same_value(owner_[0], owner_[1]);
        for (size_t i = 0; i < indices_.size(); ++i) {
            const Range index = indices_[i]->range(frame, until);
            known = known && interval::is_point(index);
            at[i] = index.low;
        }
        if (!known) {
            return interval::give_up(frame);
        }
        set(owner_, at, value.low);
        owner_[1] = owner_[0];
        return interval::point(unset);
    }

    static constexpr size_t deepest = 8;

private:
    void set(double* target, const std::array<double, deepest>& at, double value) const {
        for (size_t i = 0; i < indices_.size(); ++i) {
            std::vector<double>& items = lists_.edit(*target, where_);
            target = &items[where_.position(at[i], items.size())];
        }
        lists_.store(*target, assigned_value(op_, *target, value, where_), where_);
    }

    double* owner_;
    Topic* topic_;
    const Op* current_;
    std::span<const Op* const> indices_;
    int32_t attribute_;
    Operator op_;
};

class SetFigureOp final : public Op {
public:
    SetFigureOp(const Setter* setter, const Op* value, Values& values)
        : setter_(setter), value_(value), values_(values) {}

    double eval(Frame& frame) const override {
        const double value = value_->eval(frame);
        setter_->set(frame, std::isnan(value) ? freeze(values_, value) : value);
        return unset;
    }

private:
    const Setter* setter_;
    const Op* value_;
    Values& values_;
};

Operand as_statement(const Op* op, uint32_t offset) { return {.op = op, .type = Type::nothing, .offset = offset}; }

Operand new_value(Builder& builder, const Operand& current, const Destination& assignment) {
    if (assignment.op == Operator::none) {
        return assignment.value;
    }
    return compile_binary(builder, assignment.op, current, assignment.value, assignment.offset);
}

Operand assign_entry(Builder& builder, double* owner, Topic* topic, const Operand& current,
                     const std::vector<Operand>& indices, const Destination& assignment) {
    if (indices.size() > SetEntryOp::deepest) {
        throw ScriptError(assignment.offset,
                          fmt::format("at most {} indices can stand before `=`", SetEntryOp::deepest));
    }
    for (const Operand& index : indices) {
        builder.expect(Type::number, index);
    }
    if (assignment.op != Operator::none) {
        builder.expect(Type::number, assignment.value);
    }
    builder.expect_steady(assignment.value, "a list");
    builder.program.makes_lists = true;
    Destination placed = assignment;
    placed.value.offset = current.offset;
    return as_statement(builder.make<SetEntryOp>(builder, owner, topic, current, indices, placed), assignment.offset);
}

}  // namespace

double assigned_value(Operator op, double current, double value, const Where& where) {
    return op == Operator::none ? value : calculate(op, where.number(current), where.number(value));
}

Operand store_local(Builder& builder, double* cell, const Operand& value, bool pass_on) {
    if (value.type == Type::list) {
        builder.expect_steady(value, "a list");
    }
    return {.op = builder.make<SetLocalOp>(builder, cell, value, pass_on),
            .type = pass_on ? value.type : Type::nothing,
            .pace = value.pace,
            .offset = value.offset};
}

Operand assign_variable(Builder& builder, Variable& variable, const Operand& current,
                        const std::vector<Operand>& indices, const Destination& assignment) {
    builder.note_effect(assignment.offset, "an assignment");
    const bool is_list = current.type == Type::list;
    if (!is_list && (!indices.empty() || assignment.value.type == Type::list)) {
        throw ScriptError(current.offset, fmt::format("the variable '{}' is not a list", variable.name),
                          "give it a list as its initial value, such as [0, 0, 0] or []");
    }
    if (!indices.empty()) {
        return assign_entry(builder, &variable.value, &variable.changes, current, indices, assignment);
    }
    const Operand value = new_value(builder, current, assignment);
    if (is_list) {
        builder.expect(Type::list, value);
        return as_statement(builder.make<SetListVariableOp>(builder, variable, value), assignment.offset);
    }
    return as_statement(builder.make<SetVariableOp>(variable, value.op, builder.where(value.offset)),
                        assignment.offset);
}

Operand assign_local(Builder& builder, Local& local, const Operand& current, const std::vector<Operand>& indices,
                     const Destination& assignment) {
    local.pace = std::max(local.pace, assignment.value.pace);
    if (!indices.empty()) {
        return assign_entry(builder, local.cell, nullptr, current, indices, assignment);
    }
    return store_local(builder, local.cell, new_value(builder, current, assignment));
}

Operand assign_attribute(Builder& builder, const Operand& current, const std::vector<Operand>& indices,
                         const Destination& assignment) {
    builder.note_effect(assignment.offset, "an assignment");
    builder.program.items_may_hold_lists |=
        !indices.empty() || (assignment.value.type >= Type::list && !assignment.value.known);
    if (!indices.empty()) {
        return assign_entry(builder, nullptr, nullptr, current, indices, assignment);
    }
    return as_statement(
        builder.make<SetAttributeOp>(builder, current.attribute, new_value(builder, current, assignment)),
        assignment.offset);
}

Operand assign_figure(Builder& builder, const Figure& figure, const Operand& current, const Destination& assignment) {
    builder.note_effect(assignment.offset, "an assignment");
    const Operand value = new_value(builder, current, assignment);
    const Op* op = figure.any_value ? value.op : builder.as(Type::number, value).op;
    return as_statement(builder.make<SetFigureOp>(figure.write, op, builder.run.values()), assignment.offset);
}

}  // namespace sluice
