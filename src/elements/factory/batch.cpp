#include "elements/factory/batch.h"

#include <fmt/format.h>

namespace sluice {

ElementType Batcher::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Gatherer::declare();
    type.name = "batch";
    type.help =
        "Gathers items into one, which has the attributes of the first, the age of the oldest and a batch_size.";
    type.add_properties({
        {"size", expression, "How many make a batch. Evaluated for its first item.", "inf"},
        {"by", expression, "Only items with the same value of this go together."},
        {"timeout", duration, "The batch leaves this long after its first item came, however small."},
        {"temporary", flag, "The items live on inside the batch, and a split brings them back.", "false"},
        {"capacity", expression, "The most items inside. A finished batch counts as one.", "inf"},
    });
    return type;
}

void Batcher::configure(const Setup& setup) {
    Gatherer::configure(setup);
    follow_capacity(setup["capacity"]);
    size_ = Count(setup["size"], 1, true);
    setup["timeout"].duration(timeout_, {.item = true});
    set_groups(setup["by"], 1);
    set_packing(setup["temporary"].flag());
    size_slot_ = setup.provide_attribute("batch_size");
    if (setup["timeout"].given()) {
        return;
    }
    if (size_.fixed() == unlimited) {
        setup.error(fmt::format("batch '{}' does not say when it is complete", name()),
                    "give a size, a timeout or both");
    } else if (size_.fixed() > capacity()) {
        setup["capacity"].error("there is no room for a whole batch", "make the capacity at least the size");
    }
}

void Batcher::on_enter(Item& item) {
    Group& group = gather(item, 0);
    Lane& lane = group.lanes.front();
    if (lane.count == 1) {
        lane.wanted = size_(*this, &item);
        start_item_timer(item, timeout_ ? timeout_(now(), &item) : never, Phase::patience);
    }
    if (lane.count >= lane.wanted) {
        close(group);
    }
}

void Batcher::on_timer(Timer& timer) { close(group_of(static_cast<Item&>(timer))); }

void Batcher::close(Group& group) {
    Lane& lane = group.lanes.front();
    Item& batch = packs().copy(*lane.items.first());
    batch.attribute(size_slot_) = lane.count;
    while (lane.count != 0) {
        Item& member = take_first(lane);
        batch.created = std::min(batch.created, member.created);
        join(member, batch, true);
    }
    close_if_empty(group);
    adopt(batch, false);
    run().trace(*this, Moment::created, batch);
    complete(batch);
}

/// Gathering alone frees nothing, but a time-out may.
bool Batcher::may_free_place() { return Gatherer::may_free_place() || (timeout_ && is_gathering()); }

}  // namespace sluice
