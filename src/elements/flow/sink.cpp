#include "elements/flow/sink.h"

#include <sluice/shortcuts.h>

namespace sluice {

ElementType Sink::declare() {
    ElementType type = Holder::declare();
    type.name = "sink";
    type.help = "Ends an item's life, and measures how long that was.";
    type.traits.ends_items = true;
    type.ports.pop_back();
    type.remove_properties({"release", "route"});
    type.add_properties({
        {"split_by", PropertySpec::Kind::expression,
         "Also reports flow times by this value of the item, as flow_time[VALUE].mean and so on."},
    });
    type.add_results({
        {"throughput", "Entries per time unit."},
        {"flow_time.mean", "Mean time since an item was created."},
        {"flow_time.max", "The longest such time."},
        {"flow_time.p50", "Its median."},
        {"flow_time.p90", "Its 90th percentile."},
        {"flow_time.p95", "Its 95th percentile."},
        {"flow_time.p99", "Its 99th percentile."},
    });
    return type;
}

void Sink::configure(const Setup& setup) {
    Holder::configure(setup);
    splits_ = setup["split_by"].given();
    if (splits_ && setup["split_by"].node()->text() == "port") {
        setup["split_by"].error("a sink has no exit port to split by", "split by an attribute, such as item.kind");
    }
}

void Sink::reset() {
    Holder::reset();
    Sink::clear_statistics();
}

void Sink::on_enter(Item& item) {
    const double flow_time = to_units(now() - item.created);
    flow_time_.add(flow_time);
    if (splits_) {
        parts_.add(*split_key(item), flow_time);
    }
    consume(item);
}

Holder::Entrance Sink::quiet_entrance() const {
    const Entrance enter = [](Holder& self, Item& item, Run& run, Tick now) {
        auto& sink = static_cast<Sink&>(self);
        if (sink.flow_time_.add_if_quick(to_units(now - item.created))) [[likely]] {
            sink.consume_quietly(item, run);
        } else {
            enter_generally(self, item, run, now);
        }
    };
    return typeid(*this) == typeid(Sink) && !splits_ ? enter : nullptr;
}

void Sink::clear_statistics() {
    Holder::clear_statistics();
    flow_time_.clear();
    parts_.clear();
}

void Sink::report(Results& results) {
    Holder::report(results);
    results.add("flow_time.mean", flow_time_.mean());
    results.add("flow_time.max", flow_time_.max());
    results.add("flow_time.p50", flow_time_.percentile(0.5));
    results.add("flow_time.p90", flow_time_.percentile(0.9));
    results.add("flow_time.p95", flow_time_.percentile(0.95));
    results.add("flow_time.p99", flow_time_.percentile(0.99));
    results.add_distribution("flow_time", flow_time_);
    parts_.report(run(), results, "flow_time");
}

void Sink::save(Archive& archive) {
    Holder::save(archive);
    archive("flow_time", flow_time_);
    archive("flow_time_parts", parts_);
}

}  // namespace sluice
