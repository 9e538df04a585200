// Draws from lists and from data: `choice` and `empirical`.
#include "script/functions.h"
#include "script/interval.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sluice {
namespace {

void check_weights(std::span<const double> weights, const Where& where) {
    double total = 0;
    for (const double weight : weights) {
        if (!(weight >= 0 && weight < infinite)) [[unlikely]] {
            where.refuse(weight, "a weight of 0 or more");
        }
        total += weight;
    }
    if (!(total > 0 && total < infinite)) [[unlikely]] {
        where.fail("the weights must add up to a number above 0");
    }
}

void check_counts(size_t values, size_t weights, const Where& where) {
    if (values == 0) [[unlikely]] {
        where.fail("there is nothing to draw from", "give the list at least one entry");
    }
    if (values != weights) [[unlikely]] {
        where.fail(fmt::format("there are {} values but {} weights", values, weights), "give each value one weight");
    }
}

/// Draws a position among `count`: evenly, or by running sums that are known at load.
struct PositionOp final : Op {
    PositionOp(size_t its_count, std::span<const double> its_sums) : count(its_count), sums(its_sums) {}
    double eval(Frame& /*frame*/) const override {
        return static_cast<double>(
            static_cast<int64_t>(sums.empty() ? stream.below(count) : draw::cumulative(stream, sums)));
    }

    mutable Stream stream;
    size_t count;
    std::span<const double> sums;
};

/// For lists that change during the run.
struct ChoiceOp final : Op {
    ChoiceOp(const Op* its_values, const Op* its_weights, Where its_where)
        : values(its_values), weights(its_weights), where(its_where) {}

    double eval(Frame& frame) const override {
        const std::vector<double>& items = where.list(values->eval(frame));
        const std::vector<double>* shares = weights != nullptr ? &where.list(weights->eval(frame)) : nullptr;
        check_counts(items.size(), shares != nullptr ? shares->size() : items.size(), where);
        if (shares == nullptr) {
            return items[stream.below(items.size())];
        }
        check_weights(*shares, where);
        return items[draw::weighted(stream, *shares)];
    }

    mutable Stream stream;
    const Op* values;
    const Op* weights;
    Where where;
};

/// Even between each pair of neighbours among sorted observations.
struct SmoothDataOp final : Op {
    explicit SmoothDataOp(std::span<const double> its_sorted) : sorted(its_sorted) {}
    double eval(Frame& /*frame*/) const override {
        const double place = stream.uniform() * static_cast<double>(sorted.size() - 1);
        const auto below = static_cast<size_t>(place);
        return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                         place - static_cast<double>(below));
    }

    mutable Stream stream;
    std::span<const double> sorted;
};

template <class Made>
Operand seeded(Call& call, uint64_t key, Made* op, Type type) {
    call.builder.run.add_stream(op->stream, key);
    return call.result(op, type);
}

/// `items`, kept once however many scripts have the same.
std::span<const double> shared_list(Values& values, std::vector<double> items) {
    return values.list_of(values.list(std::move(items)));
}

Operand draw_entry(Call& call, uint64_t key, const Operand& list, const Operand* weights) {
    Builder& builder = call.builder;
    Values& values = builder.run.values();
    if ((!list.known && list.entries.empty()) || (weights != nullptr && !weights->known) || builder.dead()) {
        return seeded(call, key,
                      builder.make<ChoiceOp>(list.op, weights != nullptr ? weights->op : nullptr, call.where()),
                      Type::any);
    }
    const size_t count = list.known ? values.list_of(list.value()).size() : list.entries.size();
    std::vector<double> sums = weights != nullptr ? values.list_of(weights->value()) : std::vector<double>();
    check_counts(count, weights != nullptr ? sums.size() : count, call.where());
    if (weights != nullptr) {
        check_weights(sums, call.where());
        std::partial_sum(sums.begin(), sums.end(), sums.begin());
    }
    return builder.entry(
        list, seeded(call, key, builder.make<PositionOp>(count, shared_list(values, std::move(sums))), Type::number));
}

Operand choose_entry(Call& call) {
    const uint64_t key = call.draws();
    const Operand list = call.as(Type::list, 0);
    if (call.argument(1) == nullptr) {
        return draw_entry(call, key, list, nullptr);
    }
    const Operand weights = call.as(Type::list, 1);
    return draw_entry(call, key, list, &weights);
}

Operand observations(Call& call) {
    Builder& builder = call.builder;
    Values& values = builder.run.values();
    const Operand data = call.value(0);
    if (data.type != Type::text || !data.known) {
        if (call.argument(1) != nullptr) {
            throw ScriptError(call.argument(1)->offset, "a column belongs with the name of a file",
                              "for weights, use choice(values, weights)");
        }
        return builder.as(Type::list, data);
    }
    const std::string_view column = call.argument(1) != nullptr ? values.text_of(call.known(Type::text, 1)) : "";
    try {
        return builder.constant(values.list(builder.scope().column(values.text_of(data.value()), column)), data.offset);
    } catch (const ModelError& error) {
        const Diagnostic& first = error.diagnostics().front();
        if (first.place.line != 0) {
            throw;
        }
        throw ScriptError(data.offset, first.message, first.hint);
    }
}

Operand draw_from_data(Call& call) {
    const uint64_t key = call.draws();
    const Operand data = observations(call);
    if (call.argument(2) == nullptr || call.known(Type::number, 2) == 0) {
        return draw_entry(call, key, data, nullptr);
    }
    if (!data.known) {
        throw ScriptError(data.offset, "to be smoothed, the data must be known before the run",
                          "use a parameter or a file");
    }
    const Where where = call.where();
    std::vector<double> sorted = where.list(data.value());
    check_counts(sorted.size(), sorted.size(), where);
    if (const auto odd = std::ranges::find_if(sorted, [](double x) { return !std::isfinite(x); });
        odd != sorted.end()) {
        where.refuse(*odd, "a finite number");
    }
    std::ranges::sort(sorted);
    return seeded(call, key, call.builder.make<SmoothDataOp>(shared_list(call.builder.run.values(), std::move(sorted))),
                  Type::number);
}

std::vector<Function> data_functions() {
    return {
        {"choice", {"values", "weights?"}, "One of the values, in proportion to the weights, or evenly.", choose_entry},
        {"empirical",
         {"data", "column?", "smooth="},
         "One of the observations in a list, or in a column of a CSV file.",
         draw_from_data},
    };
}

const FunctionGroup data_group("Draws", data_functions);

}  // namespace
}  // namespace sluice
