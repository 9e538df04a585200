#include "elements/space/rack.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

uint32_t read_cells(const Setup& setup) {
    const double count = setup.number(1);
    if (count != std::floor(count)) {
        setup.error(fmt::format("'{}' must be a whole number", setup.key()));
    }
    return static_cast<uint32_t>(count);
}

}  // namespace

ElementType Rack::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    type.name = "rack";
    type.family = "space";
    type.help = "Stores one item in each cell. Movers pick and place at the cell, on the rack's -y side.";
    type.traits.buffers = true;
    type.add_properties({
        {.name = "bays", .kind = number, .help = "Cells along its x.", .fallback = "10", .min = 1, .max = 100'000},
        {.name = "levels", .kind = number, .help = "Cells upward.", .fallback = "3", .min = 1, .max = 10'000},
        {"fill",
         choice,
         "Which free cell an item gets: on the lowest level, or in the first bay, that has one.",
         "by_level",
         {"by_level", "by_bay"}},
        {"time", duration, "How long an item stays at least. After that any item may leave, the earliest first.", "0"},
    });
    return type;
}

void Rack::configure(const Setup& setup) {
    Holder::configure(setup);
    body_ = &body_of(*this);
    bays_ = read_cells(setup["bays"]);
    levels_ = read_cells(setup["levels"]);
    by_bay_ = setup["fill"].choice() == 1;
    setup["time"].duration(time_, {.item = true});
    cell_slot_ = run().items().attribute("#cell");
    set_capacity(static_cast<int32_t>(bays_ * levels_));
    want_exits();
}

void Rack::reset() {
    Holder::reset();
    unused_ = 0;
    freed_.clear();
    promises_.clear();
}

int64_t Rack::take_free_cell() {
    if (freed_.empty()) {
        return unused_++;
    }
    std::ranges::pop_heap(freed_, std::greater());
    const int64_t cell = freed_.back();
    freed_.pop_back();
    return cell;
}

void Rack::on_enter(Item& item) {
    auto promise = std::ranges::find(promises_, uint64_t{item.id}, &Promise::item);
    if (promise == promises_.end() && has_free_cell()) {
        item.attribute(cell_slot_) = static_cast<double>(take_free_cell());
    } else {
        // With no cell of its own, it takes one that was promised to an item that has no place reserved.
        promise = promise != promises_.end() ? promise : promises_.begin();
        item.attribute(cell_slot_) = static_cast<double>(promise->cell);
        promises_.erase(promise);
    }
    if (const Tick time = time_(now(), &item); time != 0) {
        hold(item);
        start_item_timer(item, time);
    } else {
        pass(item);
    }
}

void Rack::on_timer(Timer& timer) {
    auto& item = static_cast<Item&>(timer);
    withdraw(item);
    changed();
    pass(item);
}

void Rack::on_exit(Item& item) {
    freed_.push_back(static_cast<int64_t>(item.attribute(cell_slot_)));
    std::ranges::push_heap(freed_, std::greater());
}

Vec Rack::floor_of(int64_t cell) const {
    const int64_t bay = by_bay_ ? cell / levels_ : cell % bays_;
    const int64_t level = by_bay_ ? cell % levels_ : cell / bays_;
    const Vec size = body_->size();
    return {size.x * (static_cast<double>(bay) + 0.5) / bays_ - size.x / 2, 0,
            size.z * static_cast<double>(level) / levels_};
}

Vec Rack::pick_offset(Item* item, Vec given) {
    return item != nullptr ? front_of(static_cast<int64_t>(item->attribute(cell_slot_))) + given : given;
}

Vec Rack::place_offset(Item* item, Vec given) {
    if (item == nullptr) {
        return given;
    }
    if (const auto promise = std::ranges::find(promises_, uint64_t{item->id}, &Promise::item);
        promise != promises_.end()) {
        return front_of(promise->cell) + given;
    }
    return has_free_cell() ? front_of(promises_.emplace_back(Promise{item->id, take_free_cell()}).cell) + given : given;
}

std::optional<Pose> Rack::locate_item(const Item& item) const {
    // While its on_enter hook runs, an item has no cell here yet.
    const bool has_cell = item.list != Item::unlisted || item.entered != now();
    return Pose{has_cell ? floor_of(static_cast<int64_t>(item.attribute(cell_slot_))) : Vec(), {}};
}

void Rack::describe(Look& look) const {
    look.bays = bays_;
    look.levels = levels_;
}

void Rack::save(Archive& archive) {
    Holder::save(archive);
    archive.within("unused", unused_, 0, INT32_MAX);
    archive("freed", freed_);
    archive.sequence("promises", promises_, [&](Promise& promise) {
        archive("item", promise.item);
        archive.within("cell", promise.cell, 0, INT32_MAX);
    });
    const auto is_cell = [this](auto cell) { return cell >= 0 && cell < unused_; };
    archive.require(
        std::ranges::all_of(freed_, is_cell) && unused_ == content() + std::ssize(freed_) + std::ssize(promises_),
        "the cells of a rack do not add up");
    each_item([&](const Item& item) { archive.require(is_cell(item.attribute(cell_slot_)), "an item has no cell"); });
}

}  // namespace sluice
