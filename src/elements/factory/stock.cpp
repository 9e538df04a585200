#include "elements/factory/stock.h"

namespace sluice {

ElementType Stock::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Queue::declare();
    type.add_properties({
        {"initial", expression, "How many items it holds at the start. They count as having entered at time 0.", "0"},
        {"on_create", hook, "Runs for each of those items: the place to set its attributes."},
    });
    return type;
}

ElementType Stock::queue_type() {
    ElementType type = type_of<Stock>();
    type.create_for = [](Run& run, const Node& written) -> Element* {
        const bool plain = written.find("initial") == nullptr && written.find("on_create") == nullptr;
        return plain ? run.make_element<Queue>() : run.make_element<Stock>();
    };
    return type;
}

void Stock::configure(const Setup& setup) {
    Queue::configure(setup);
    initial_ = Count(setup["initial"], 0, false, false);
    on_create_ = setup["on_create"].hook({.item = true});
    if (initial_.fixed() > capacity()) {
        setup["initial"].error("the initial stock exceeds the capacity", "lower it, or raise the capacity");
    } else if (!setup["initial"].given()) {
        setup["on_create"].error("a queue creates only its initial stock", "add initial: N, or use on_enter");
    }
}

void Stock::start() {
    Queue::start();
    for (int32_t count = initial_(*this, nullptr); count > 0; --count) {
        run().forbid_hurry();  // Nothing moves until every element has started.
        on_enter(create(on_create_, [](Item& /*item*/) {}));
    }
}

}  // namespace sluice
