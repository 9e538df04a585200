// Literals, types and lists.
#include <sluice/dates.h>

#include "script/builder.h"
#include "script/interval.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

class ConstantOp final : public Op {
public:
    explicit ConstantOp(double its_value) : value(its_value) {}
    double eval(Frame& /*frame*/) const override { return value; }
    [[nodiscard]] std::optional<double> constant() const override { return value; }

    double value;
};

class LoadOp final : public Op {
public:
    explicit LoadOp(const double* slot) : slot_(slot) {}
    double eval(Frame& /*frame*/) const override { return *slot_; }

private:
    const double* slot_;
};

/// Checks the kind of a value that was not known at load.
template <class Fetch>
class CheckOp final : public Op {
public:
    CheckOp(Fetch fetch, const Op* op, ValueKind kind, Where where)
        : fetch_(fetch), kind_(kind), op_(op), where_(where) {}

    double eval(Frame& frame) const override {
        const double value = fetch_(frame);
        if (kind_of(value) != kind_) [[unlikely]] {
            return where_.as(kind_, std::is_same_v<Fetch, FromAttribute> ? op_->eval(frame) : value);
        }
        return value;
    }
    Range range(Frame& frame, Tick until) const override { return op_->range(frame, until); }

private:
    Fetch fetch_;
    ValueKind kind_;
    const Op* op_;
    Where where_;
};

/// Any number or element as 0 or 1.
class TruthOp final : public Op {
public:
    TruthOp(const Op* op, Where where) : op_(op), where_(where) {}

    double eval(Frame& frame) const override { return truth(op_->eval(frame)); }
    Range range(Frame& frame, Tick until) const override {
        const Range x = op_->range(frame, until);
        return interval::is_point(x) ? interval::point(truth(x.low))
                                     : interval::calculate(Operator::not_equal, x, interval::point(0));
    }

private:
    [[nodiscard]] double truth(double value) const {
        if (std::isnan(value) && kind_of(value) != ValueKind::element) [[unlikely]] {
            where_.refuse(value, "a condition");
        }
        return static_cast<double>(value != 0);
    }

    const Op* op_;
    Where where_;
};

class ListOp final : public Op {
public:
    ListOp(std::span<const Op* const> entries, double list, double* items)
        : entries_(entries), list_(list), items_(items) {}

    double eval(Frame& frame) const override {
        for (size_t i = 0; i < entries_.size(); ++i) {
            items_[i] = entries_[i]->eval(frame);
        }
        return list_;
    }
    Range range(Frame& frame, Tick until) const override {
        for (size_t i = 0; i < entries_.size(); ++i) {
            const Range entry = entries_[i]->range(frame, until);
            if (!interval::is_point(entry)) {
                return interval::anything;
            }
            items_[i] = entry.low;
        }
        return interval::point(list_);
    }

private:
    std::span<const Op* const> entries_;
    double list_;
    double* items_;
};

class SelectOp final : public Op {
public:
    SelectOp(const Op* index, std::span<const Op* const> options, Where where)
        : index_(index), options_(options), where_(where) {}

    double eval(Frame& frame) const override { return option(index_->eval(frame)).eval(frame); }
    Range range(Frame& frame, Tick until) const override {
        const Range index = index_->range(frame, until);
        return interval::is_point(index) ? option(index.low).range(frame, until) : interval::anything;
    }

private:
    [[nodiscard]] const Op& option(double index) const { return *options_[where_.position(index, options_.size())]; }

    const Op* index_;
    std::span<const Op* const> options_;
    Where where_;
};

class EntryOp final : public Op {
public:
    EntryOp(const Op* list, const Op* index, const std::vector<double>* fixed, Where where)
        : list_(list), index_(index), fixed_(fixed), where_(where) {}

    double eval(Frame& frame) const override {
        const std::vector<double>& items = fixed_ != nullptr ? *fixed_ : where_.list(list_->eval(frame));
        const double index = index_->eval(frame);
        return items[where_.position(index, items.size())];
    }

    Range range(Frame& frame, Tick until) const override {
        const Range list = list_->range(frame, until);
        const Range index = index_->range(frame, until);
        if (!interval::is_point(list)) {
            return interval::anything;
        }
        const std::vector<double>& items = where_.list(list.low);
        if (interval::is_point(index)) {
            return interval::point(items[where_.position(index.low, items.size())]);
        }
        if (index.low < 0 || index.high >= static_cast<double>(items.size())) {
            return interval::anything;
        }
        const auto last = static_cast<size_t>(index.high);
        Range all = interval::point(items[last]);
        for (auto i = static_cast<size_t>(index.low); i < last; ++i) {
            all = interval::hull(all, interval::point(items[i]));
        }
        return all;
    }

private:
    const Op* list_;
    const Op* index_;
    const std::vector<double>* fixed_;  // The list, if it is always the same one.
    Where where_;
};

Type type_of_value(double value) {
    constexpr std::array types{Type::number, Type::nothing, Type::text, Type::element, Type::list};
    return types.at(static_cast<size_t>(kind_of(value)));
}

ValueKind kind_of_type(Type type) {
    switch (type) {
        case Type::text: return ValueKind::text;
        case Type::element: return ValueKind::element;
        case Type::list: return ValueKind::list;
        case Type::nothing: return ValueKind::unset;
        default: return ValueKind::number;
    }
}

/// A duration in the model's unit, free of the error that converting it may add to a whole number of ticks.
double duration_in_units(const Syntax& node, const RunSettings& settings) {
    const double units = node.number * node.unit_seconds / static_cast<double>(settings.seconds_per_unit);
    const double on_tick = to_units(to_ticks(units));
    return std::abs(on_tick - units) < 0x1p-50 * units && units < 1e5 ? on_tick : units;
}

double date_in_units(const Syntax& node, const RunSettings& settings) {
    const std::optional<Date> date = parse_date(node.text);
    if (!date) {
        throw ScriptError(node.offset, "the calendar has no such date", "write year-month-day");
    }
    if (!settings.start) {
        throw ScriptError(node.offset, "a date has no meaning here without `run.start`",
                          "add `start: DATE` under `run`");
    }
    const int64_t seconds = date->microseconds / microseconds_per_second - *settings.start;
    return static_cast<double>(seconds) / static_cast<double>(settings.seconds_per_unit);
}

}  // namespace

Type either_type(Type a, Type b) {
    if (a == b) {
        return a;
    }
    return a <= Type::number && b <= Type::number ? Type::number : Type::any;
}

Operand Builder::expression_alone(const Syntax& node) {
    using Kind = Syntax::Kind;
    switch (node.kind) {
        case Kind::number: return constant(node.number, node.offset);
        case Kind::duration: return constant(duration_in_units(node, run.settings()), node.offset);
        case Kind::date: return constant(date_in_units(node, run.settings()), node.offset);
        case Kind::text: return constant(run.values().text(node.text), node.offset);
        case Kind::name:
        case Kind::member:
        case Kind::index: return compile_path(*this, node);
        case Kind::call: return compile_call(*this, node);
        case Kind::negate:
            return compile_binary(*this, Operator::subtract, constant(0), value(node.children[0]), node.offset);
        case Kind::list: {
            std::vector<Operand> entries;
            entries.reserve(node.children.size());
            for (const Syntax& child : node.children) {
                entries.push_back(value(child));
            }
            return list(entries, node.offset);
        }
        default: return compile_logic(*this, node);
    }
}

Operand Builder::value(const Syntax& node) {
    const Operand result = expression(node);
    if (result.type == Type::nothing) {
        throw ScriptError(node.offset, fmt::format("`{}` gives no value", describe(node)),
                          "write it as a statement of its own");
    }
    return result;
}

void Builder::expect(Type type, const Operand& operand) const {
    if (operand.type == Type::any || kind_of_type(operand.type) == kind_of_type(type) ||
        (type == Type::truth && operand.type == Type::element && !operand.known)) {
        return;
    }
    std::string fix;
    if (operand.type == Type::element && operand.known) {
        fix = type == Type::text
                  ? "put text in quotes"
                  : fmt::format("name one of its figures, such as {}.content", run.describe(operand.value()));
    } else if (operand.type == Type::list) {
        fix = "pick an entry with [index], or use sum(), min() or max()";
    } else if (operand.type == Type::text) {
        fix = "leave out the quotes";
    }
    throw ScriptError(
        operand.offset,
        fmt::format("expected {} but found {}", kind_name(kind_of_type(type)),
                    operand.known ? mention(run, operand.value()) : kind_name(kind_of_type(operand.type))),
        fix);
}

void Builder::expect_steady(const Operand& operand, std::string_view what) const {
    if (use.watched && operand.pace == Pace::smooth) {
        throw ScriptError(operand.offset,
                          fmt::format("this value is continuous, so a watched expression cannot use it with {}", what),
                          "compare it with >= or <=, or round it with floor()");
    }
}

Operand Builder::as(Type type, const Operand& operand) {
    expect(type, operand);
    if (operand.type == type || (type == Type::number && operand.is_number())) {
        return operand;
    }
    Operand result{.type = type, .pace = operand.pace, .offset = operand.offset};
    if (type == Type::truth) {
        result.op = make<TruthOp>(operand.op, where(operand.offset));
        result.pace = std::min(operand.pace, Pace::stepwise);
        return operand.known ? fold(result) : result;
    }
    result.among = operand.among;
    result.op = with_fetch(operand, [&](auto fetch) -> const Op* {
        return make<CheckOp<decltype(fetch)>>(fetch, operand.op, kind_of_type(type), where(operand.offset));
    });
    return result;
}

Operand Builder::constant(double value, uint32_t offset) {
    constexpr size_t constants_kept = 4096;
    const auto bits = std::bit_cast<uint64_t>(value);
    note_meaning(bits);
    Operand result;
    if (const auto found = program.constants.find(bits); found != program.constants.end()) {
        result = found->second;
    } else {
        const auto* op = make<ConstantOp>(value);
        result = {.op = op, .type = type_of_value(value), .known = true, .slot = &op->value, .among = {&op->value, 1}};
        if (program.constants.size() < constants_kept) {
            program.constants.emplace(bits, result);
        }
    }
    result.offset = offset;
    return result;
}

Operand Builder::load(const double* slot, Type type, uint32_t offset) {
    return {.op = make<LoadOp>(slot), .type = type, .offset = offset, .slot = slot};
}

Operand Builder::list(const std::vector<Operand>& entries, uint32_t offset) {
    if (std::ranges::all_of(entries, &Operand::known)) {
        std::vector<double> items(entries.size());
        std::ranges::transform(entries, items.begin(), &Operand::value);
        return constant(run.values().list(std::move(items)), offset);
    }
    const double scratch = scratch_list();
    std::vector<double>& items = run.values().list_of(scratch);
    items.resize(entries.size());
    return {.op = make<ListOp>(keep_ops(entries), scratch, items.data()),
            .type = Type::list,
            .pace = std::ranges::max(entries, {}, &Operand::pace).pace,
            .offset = offset,
            .entries = keep(entries)};
}

Operand Builder::select(const Operand& index, const std::vector<Operand>& options) {
    expect(Type::number, index);
    expect_steady(index, "[ ]");
    Operand result{.op = make<SelectOp>(index.op, keep_ops(options), where(index.offset)),
                   .type = options.empty() ? Type::any : options[0].type,
                   .pace = std::min(index.pace, Pace::stepwise),
                   .offset = index.offset};
    for (const Operand& option : options) {
        result.type = either_type(result.type, option.type);
        result.pace = std::max(result.pace, option.pace);
    }
    return result;
}

Operand Builder::entry(const Operand& list, const Operand& index) {
    if (!list.entries.empty()) {
        return select(index, {list.entries.begin(), list.entries.end()});
    }
    expect(Type::list, list);
    expect(Type::number, index);
    expect_steady(index, "[ ]");
    const bool is_fixed = list.type == Type::list && list.slot != nullptr;
    const std::vector<double>* fixed = is_fixed ? &run.values().list_of(list.value()) : nullptr;
    Operand result{.op = make<EntryOp>(list.op, index.op, fixed, where(index.offset)),
                   .pace = std::max(list.pace, std::min(index.pace, Pace::stepwise)),
                   .offset = list.offset};
    if (list.known) {
        result.among = *fixed;
    }
    if (list.known && std::ranges::none_of(*fixed, [](double item) { return std::isnan(item); })) {
        result.type = Type::number;
    }
    return list.known && index.known ? fold(result) : result;
}

}  // namespace sluice
