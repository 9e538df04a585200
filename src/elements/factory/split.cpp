#include "elements/factory/split.h"

namespace sluice {

ElementType Split::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    type.name = "split";
    type.family = "factory";
    type.help = "Unpacks a temporary batch or a container, or makes copies of an item.";
    type.add_properties({
        {"into", expression,
         "Makes this many of the item, itself included, with its attributes and age and with item.part from 0. Without "
         "it, the item is unpacked."},
        {"capacity", expression, "It takes another item while it holds fewer than this.", "1"},
    });
    type.ports.push_back({"original", Direction::output, Carries::items,
                          "The item that was copied, or the emptied container. If it is not connected, they go out."});
    return type;
}

void Split::configure(const Setup& setup) {
    Holder::configure(setup);
    follow_capacity(setup["capacity"]);
    packs_ = &run().service<Packs>();
    if (setup["into"].given()) {
        into_ = Count(setup["into"], 1);
        part_slot_ = setup.provide_attribute("part");
    }
}

Outlet& Split::way_of_original() { return outlet(outlet(1).link_count != 0 ? 1 : 0); }

void Split::on_enter(Item& item) {
    if (into_) {
        multiply(item);
    } else if (packs_->in(item) != nullptr) {
        unpack(item);
    } else {
        offer(item, way_of_original());
    }
}

void Split::multiply(Item& item) {
    const int32_t count = into_(*this, &item);
    item.attribute(part_slot_) = 0;
    offer(item, way_of_original());
    for (int32_t part = 1; part < count; ++part) {
        Item& copy = packs_->copy(item);
        copy.attribute(part_slot_) = part;
        adopt(copy, false);
        run().trace(*this, Moment::created, copy);
        offer(copy, outlet());
    }
}

void Split::unpack(Item& item) {
    const bool is_shell = packs_->in(item)->is_shell;
    if (is_shell) {
        absorb(item);
    }
    packs_->unpack(item, [this](Item& member) {
        adopt(member, false);
        run().trace(*this, Moment::entered, member);
        offer(member, outlet());
    });
    if (is_shell) {
        run().trace(*this, Moment::left, item);
        run().discard(item);
    } else {
        offer(item, way_of_original());
    }
}

}  // namespace sluice
