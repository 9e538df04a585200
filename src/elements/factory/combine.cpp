#include "elements/factory/combine.h"

#include <fmt/format.h>

namespace sluice {

ElementType Combine::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Gatherer::declare();
    type.name = "combine";
    type.help = "Joins parts to a main item, which goes on with its own attributes and age.";
    type.add_properties({
        {.name = "recipe",
         .kind = map,
         .help = "Further input ports, and how many parts each gives to one main item: {wheels: 4, seats: item.seats}.",
         .required = true},
        {"match", expression, "Only items with the same value of this go together. They then all wait inside."},
        {"container", flag, "The parts live on inside the main item, and a split brings them back.", "false"},
    });
    type.ports.front().help = "Main items come in.";
    return type;
}

void Combine::shape(const Setup& setup) {
    constexpr size_t most_inputs = 200;
    ports_ = type().ports;
    for (const Setup& part : setup["recipe"].entries()) {
        if (part.key() == "in" || part.key() == "out" || ports_.size() > most_inputs) {
            part.error(fmt::format("a recipe cannot have a part '{}'", part.key()),
                       fmt::format("give it another name; there may be at most {}", most_inputs - 1));
        } else {
            ports_.push_back({part.key(), Direction::input, Carries::items});
        }
    }
    if (const Node* recipe = setup["recipe"].node();
        recipe != nullptr && recipe->is_map() && recipe->entries().empty()) {
        setup["recipe"].error("the recipe is empty", "name the parts, as in {wheels: 4}");
    }
    Gatherer::shape(setup);
}

void Combine::configure(const Setup& setup) {
    Gatherer::configure(setup);
    quantities_.emplace_back();
    for (const PortSpec& port : ports().subspan(type().ports.size())) {
        quantities_.emplace_back(setup["recipe"][port.name], 0);
    }
    set_groups(setup["match"], quantities_.size());
    set_packing(setup["container"].flag());
    if (!is_keyed()) {
        be_choosy(false);
    }
}

void Combine::check(const Setup& setup) {
    Gatherer::check(setup);
    const Flow& flow = run().flow();
    for (size_t inlet = 0; inlet < quantities_.size(); ++inlet) {
        const auto feeds = [&](const Link* link) { return flow.details(*link).inlet == inlet; };
        if (std::ranges::none_of(flow.inputs(*this), feeds) && quantities_[inlet].fixed() != 0) {
            const std::string_view port = ports_[inlet == 0 ? 0 : inlet + type().ports.size() - 1].name;
            setup["recipe"].warning(fmt::format("nothing is connected to '{}.{}'", name(), port),
                                    fmt::format("connect it, as in: store -> {}.{}", name(), port));
        }
    }
}

void Combine::reset() {
    Gatherer::reset();
    incoming_.assign(quantities_.size(), 0);
}

void Combine::reserve(const Link& link, int32_t places) {
    incoming_[run().flow().details(link).inlet] += places;
    Gatherer::reserve(link, places);
}

void Combine::save(Archive& archive) {
    Gatherer::save(archive);
    for (size_t inlet = 0; inlet < incoming_.size(); ++inlet) {
        archive.enter("port", inlet);
        archive("incoming", incoming_[inlet]);
        archive.leave();
        archive.require(incoming_[inlet] >= 0 && incoming_[inlet] <= reserved(), "items on their way are miscounted");
    }
}

/// With nothing to match, it takes a main item when it is empty, and then just that item's parts.
bool Combine::admits(const Item& /*item*/, const Link& link) {
    const size_t inlet = run().flow().details(link).inlet;
    if (inlet == 0) {
        return content() == 0 && incoming_.front() == 0;
    }
    const Group* group = only_group();
    return group != nullptr && group->lanes[inlet].count + incoming_[inlet] < group->lanes[inlet].wanted;
}

void Combine::on_enter(Item& item) {
    Group& group = gather(item, item.inlet);
    if (item.inlet == 0 && group.lanes.front().count == 1) {
        read_recipe(group);
        reopen();
    }
    const auto is_full = [](const Lane& lane) { return lane.count >= lane.wanted; };
    while (group.lanes.front().count != 0 && std::ranges::all_of(group.lanes, is_full)) {
        assemble(group);
    }
    close_if_empty(group);
}

void Combine::read_recipe(Group& group) {
    for (size_t inlet = 1; inlet < quantities_.size(); ++inlet) {
        group.lanes[inlet].wanted = quantities_[inlet](*this, group.lanes.front().items.first());
    }
}

void Combine::assemble(Group& group) {
    Item& main = take_first(group.lanes.front());
    for (Lane& lane : std::span(group.lanes).subspan(1)) {
        for (; lane.wanted != 0; --lane.wanted) {
            join(take_first(lane), main, false);
        }
    }
    complete(main);
    if (group.lanes.front().count != 0) {
        read_recipe(group);
    }
}

}  // namespace sluice
