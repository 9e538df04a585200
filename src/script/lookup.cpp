// `lookup(table, key)`.
#include "script/functions.h"
#include "script/interval.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

enum class Between : uint8_t { nothing, hold, linear };

struct Row {
    double key;
    double value;
};

/// Numbers in order, then every other kind of key.
bool key_before(double a, double b) {
    if (std::isunordered(a, b)) [[unlikely]] {
        return std::isnan(b) && (!std::isnan(a) || std::bit_cast<uint64_t>(a) < std::bit_cast<uint64_t>(b));
    }
    return a < b;
}

void read_rows(double table, Between between, const Where& where, std::vector<Row>& rows) {
    rows.clear();
    for (const double entry : where.list(table)) {
        if (kind_of(entry) != ValueKind::list || where.list(entry).size() != 2) {
            where.fail("each row of a table is a key and a value", "write [[key, value], [key, value], ...]");
        }
        const std::vector<double>& row = where.list(entry);
        rows.push_back({between == Between::nothing ? row[0] : where.number(row[0]),
                        between == Between::linear ? where.number(row[1]) : row[1]});
    }
    std::ranges::sort(rows, key_before, &Row::key);
    if (const auto twice = std::ranges::adjacent_find(rows, same_value, &Row::key); twice != rows.end()) {
        where.fail(fmt::format("the table has two rows for {}", mention(where.run(), twice->key)));
    }
    if (rows.empty() && between != Between::nothing) {
        where.fail("the table is empty");
    }
}

class LookupOp final : public Op {
public:
    LookupOp(const Operand& table, const Op* key, const Op* otherwise, Between between, Where where)
        : table_(table.known ? nullptr : table.op), key_(key), otherwise_(otherwise), between_(between), where_(where) {
        if (table.known) {
            read_rows(table.value(), between, where, rows_);
        }
    }

    double eval(Frame& frame) const override {
        const double key = key_->eval(frame);
        if (table_ != nullptr) {
            read_rows(table_->eval(frame), between_, where_, rows_);
        }
        const std::optional<double> found = find(key);
        return found ? *found : otherwise_->eval(frame);
    }

    Range range(Frame& frame, Tick until) const override {
        const Range key = key_->range(frame, until);
        if (table_ != nullptr) {
            const Range table = table_->range(frame, until);
            if (!interval::is_point(table)) {
                return interval::anything;
            }
            read_rows(table.low, between_, where_, rows_);
        }
        if (!interval::is_point(key) && between_ == Between::nothing) {
            return interval::anything;
        }
        const auto at = [&](double x) {
            const std::optional<double> found = find(x);
            return found ? interval::point(*found) : otherwise_->range(frame, until);
        };
        Range all = interval::hull(at(key.low), at(key.high));
        for (auto row = after(key.low), end = after(key.high); row < end; ++row) {
            all = interval::hull(all, interval::point(row->value));
        }
        return all;
    }

private:
    [[nodiscard]] std::vector<Row>::const_iterator after(double key) const {
        return std::ranges::upper_bound(rows_, key, key_before, &Row::key);
    }

    /// None if `otherwise_` applies.
    [[nodiscard]] std::optional<double> find(double key) const {
        const auto next = after(key);
        const Row* row = next == rows_.begin() ? nullptr : &next[-1];
        if (row != nullptr && same_value(row->key, key)) {
            return row->value;
        }
        if (between_ != Between::nothing && std::isnan(key)) {
            where_.refuse(key, "a number");
        }
        const bool outside =
            between_ == Between::nothing || row == nullptr || (between_ == Between::linear && next == rows_.end());
        if (outside && otherwise_ != nullptr) {
            return std::nullopt;
        }
        if (between_ == Between::nothing) {
            where_.fail(fmt::format("the table has no row for {}", mention(where_.run(), key)),
                        R"(add the row, or give `default =`, or `between = "hold"` or "linear")");
        }
        if (outside || between_ == Between::hold) {
            return row != nullptr ? row->value : next->value;
        }
        return std::lerp(row->value, next->value, (key - row->key) / (next->key - row->key));
    }

    const Op* table_;  // Null if the rows never change.
    const Op* key_;
    const Op* otherwise_;
    Between between_;
    Where where_;
    mutable std::vector<Row> rows_;
};

Between between_of(Call& call) {
    if (call.argument(2) == nullptr) {
        return Between::nothing;
    }
    const std::string_view word = call.builder.run.values().text_of(call.known(Type::text, 2));
    if (word != "hold" && word != "linear") {
        throw ScriptError(call.argument(2)->offset, fmt::format("`between` cannot be \"{}\"", word),
                          R"(use "hold" or "linear")");
    }
    return word == "hold" ? Between::hold : Between::linear;
}

Operand look_up(Call& call) {
    Builder& builder = call.builder;
    const Operand table = call.as(Type::list, 0);
    const Between between = between_of(call);
    const Operand key = between == Between::nothing ? call.value(1) : call.number(1);
    const Operand otherwise = call.argument(3) != nullptr ? call.value(3) : Operand{.known = true};
    builder.expect_steady(table, "a table");
    if (between == Between::nothing) {
        builder.expect_steady(key, "a lookup() that has no `between`");
    }
    Operand made = call.result(builder.make<LookupOp>(table, key.op, otherwise.op, between, call.where()), Type::any);
    made.pace = std::max(
        {table.pace, otherwise.pace, between == Between::linear ? key.pace : std::min(key.pace, Pace::stepwise)});
    return table.known && key.known && otherwise.known ? builder.fold(made) : made;
}

std::vector<Function> table_functions() {
    return {{"lookup",
             {"table", "key", "between=", "default="},
             "The value in the [key, value] row that has this key.",
             look_up}};
}

const FunctionGroup table_group("Lists", table_functions);

}  // namespace
}  // namespace sluice
