// The script functions `emit` and `create`.
#include <fmt/core.h>

#include <map>

#include "elements/aggregate/scripted_aggregate.h"
#include "elements/flow/source.h"
#include "kernel/blame.h"
#include "script/functions.h"
#include "script/own_clock.h"

namespace sluice {
namespace {

class EmitOp final : public Op {
public:
    EmitOp(Aggregate& aggregate, const Op* value, uint32_t port) : aggregate_(aggregate), value_(value), port_(port) {}

    double eval(Frame& frame) const override {
        aggregate_.emit(value_->eval(frame), port_);
        return unset;
    }

private:
    Aggregate& aggregate_;
    const Op* value_;
    uint32_t port_;
};

Operand emit_signal(Call& call) {
    call.acts();
    auto* aggregate = dynamic_cast<ScriptedAggregate*>(call.builder.site.self);
    if (aggregate == nullptr) {
        throw ScriptError(call.node.offset, "only an aggregate's own scripts can emit",
                          "send it a message(), and emit in its on_message");
    }
    const std::string_view name =
        call.argument(1) != nullptr ? call.builder.run.values().text_of(call.known(Type::text, 1)) : "output";
    std::string hint;
    const std::optional<uint32_t> port = aggregate->find_output(name, hint);
    if (!port) {
        throw ScriptError(call.argument(1)->offset, fmt::format("'{}' has no output '{}'", aggregate->name(), name),
                          hint);
    }
    return call.result(call.builder.make<EmitOp>(*aggregate, call.value(0).op, *port), Type::nothing);
}

/// The items that scripts have asked one source for. They come when sources create, one at a time, while it runs.
class ItemOrders final : public Watch {
public:
    explicit ItemOrders(Source& source) : Watch(source.run()), source_(source), maker_(*this) {
        maker_.timer.owner = &maker_;
        maker_.timer.phase = Phase::create;
        follow(source.changes());
    }

    void add(int64_t count) {
        owed_ += count;
        wake();
    }
    void reset() { owed_ = 0; }
    void save(Archive& archive) { archive.counter(source_.name(), owed_); }

private:
    struct Maker final : Actor {
        explicit Maker(ItemOrders& its_orders) : orders(its_orders) {}
        void on_timer(Timer& /*timer*/) override { orders.make_one(); }

        ItemOrders& orders;
        Timer timer;
    };

    void refresh() override {
        if (owed_ > 0 && source_.stopped()) {
            arm();
        } else if (owed_ > 0 && !maker_.timer.pending()) {
            run().schedule(maker_.timer, run().now(), source_.clock_order());
        }
    }

    void make_one() {
        const bool makes = !source_.stopped();
        owed_ -= makes ? 1 : 0;
        refresh();
        if (makes) {
            on_behalf_of(source_, [&] { source_.create_extra(); });
        }
    }

    Source& source_;
    Maker maker_;
    int64_t owed_ = 0;
};

class OrderBook final : public Service {
public:
    explicit OrderBook(Run& /*run*/) {}
    ItemOrders& of(Source& source) { return orders_.try_emplace(source.name(), source).first->second; }

private:
    [[nodiscard]] std::string_view name() const override { return "orders"; }
    void reset() override {
        for (auto& [name, orders] : orders_) {
            orders.reset();
        }
    }
    void save(Archive& archive) override {
        for (auto& [name, orders] : orders_) {
            orders.save(archive);
        }
    }

    std::map<std::string_view, ItemOrders> orders_;
};

class CreateOp final : public Op {
public:
    CreateOp(const Source& source, ItemOrders& orders, const Op* count, Where where)
        : source_(source), orders_(orders), count_(count), where_(where) {}

    double eval(Frame& frame) const override {
        const double count = count_->eval(frame);
        if (!(count >= 0 && count <= 100'000) || count != std::floor(count)) {
            where_.fail(fmt::format("cannot create {} items", count), "the count is a whole number from 0 to 100,000");
        }
        if (source_.pauses()) {
            where_.fail(
                fmt::format("'{}' has when_blocked: pause, so it makes items only in its own time", source_.name()),
                "create them in another source");
        }
        orders_.add(static_cast<int64_t>(count));
        return unset;
    }

private:
    const Source& source_;
    ItemOrders& orders_;
    const Op* count_;
    Where where_;
};

Operand create_items(Call& call) {
    call.acts();
    Builder& builder = call.builder;
    builder.note_outside();
    Element& element = *builder.run.identity(index_of(call.known(Type::element, 0))).element;
    auto* source = dynamic_cast<Source*>(&element);
    if (source == nullptr) {
        throw ScriptError(call.argument(0)->offset, fmt::format("'{}' is not a source", element.name()),
                          "add a source with times: [], and connect it to where the items should go");
    }
    ItemOrders& orders = builder.run.service<OrderBook>().of(*source);
    const Op* op = builder.make<CreateOp>(*source, orders, call.number_or(1, 1).op, call.where());
    return within_the_run(builder, call.result(op, Type::nothing));
}

std::vector<Function> aggregate_functions() {
    return {
        {"emit", {"value", "port?"}, "Sends a signal from an output of the aggregate whose script it is.", emit_signal},
        {"create", {"source", "count?"}, "Has a source create one more item, or `count` more, now.", create_items},
    };
}

const FunctionGroup aggregate_group("Actions", aggregate_functions);

}  // namespace
}  // namespace sluice
