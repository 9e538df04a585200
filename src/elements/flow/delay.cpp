#include "elements/flow/delay.h"

#include <sluice/shortcuts.h>

#include "elements/flow/closed_loop.h"

namespace sluice {

ElementType Delay::declare() {
    ElementType type = Holder::declare();
    type.name = "delay";
    type.help = "Holds any number of items at once, each for its own time: a walk, a cure, a lead time.";
    type.add_properties({
        {.name = "time", .kind = PropertySpec::Kind::duration, .help = "How long an item stays.", .required = true},
    });
    return type;
}

void Delay::configure(const Setup& setup) {
    Holder::configure(setup);
    setup["time"].duration(time_, {.item = true});
}

bool Delay::endless() const { return time_.constant() != 0 && time_.constant() != never && is_in_closed_loop(*this); }

void Delay::on_enter(Item& item) {
    hold(item);
    start_item_timer(item, time_(now(), &item));
}

Holder::Entrance Delay::quiet_entrance() const {
    const Entrance enter = [](Holder& self, Item& item, Run& /*run*/, Tick now) {
        auto& delay = static_cast<Delay&>(self);
        delay.count_entry(item, now);
        delay.hold_loosely(item);
        delay.start_item_timer(item, delay.time_(now, &item));
    };
    return typeid(*this) == typeid(Delay) ? enter : nullptr;
}

void Delay::on_timer(Timer& timer) {
    auto& item = static_cast<Item&>(timer);
    withdraw(item);
    pass(item);
}

}  // namespace sluice
