#include "elements/factory/gatherer.h"

#include "kernel/blame.h"
#include "script/lists.h"

namespace sluice {
namespace {

/// 0 and -0 are one key.
uint64_t key_bits(double key) { return key == 0 ? 0 : std::bit_cast<uint64_t>(key); }

}  // namespace

ElementType Gatherer::declare() {
    ElementType type = Holder::declare();
    type.family = "factory";
    type.add_properties({
        {"totals", PropertySpec::Kind::map,
         "Attributes of the result that are sums over all its items, as in {weight: item.weight}."},
    });
    type.add_results({
        {"size.mean", "The mean number of items that went into one."},
        {"wait.mean", "The mean time that they waited for the rest."},
    });
    return type;
}

void Gatherer::configure(const Setup& setup) {
    Holder::configure(setup);
    slot_ = run().items().attribute("#group");
    packs_ = &run().service<Packs>();
    outlet().overtake = false;
    for (const Setup& total : setup["totals"].entries()) {
        totals_.push_back({total.provide_attribute(total.key()), total.expression({.item = true})});
    }
}

void Gatherer::set_groups(const Setup& key, size_t lanes) {
    key_ = key.expression({.item = true, .any_value = true});
    lanes_ = lanes;
}

void Gatherer::reset() {
    groups_.reset(run().arena());
    Holder::reset();
    only_ = nullptr;
    by_key_.clear();
    for (Total& total : totals_) {
        total.sum = 0;
    }
    wholes_ = parts_ = 0;
    wait_sum_ = 0;
}

Gatherer::Group*& Gatherer::entry(double key) { return key_ ? by_key_[key_bits(key)] : only_; }

Gatherer::Group& Gatherer::gather(Item& item, size_t lane) {
    const double key = key_ ? freeze(run().values(), run_script(*this, key_, &item)) : 0;
    Group*& group = entry(key);
    if (group == nullptr) {
        group = &groups_.take();
        group->key = key;
        group->lanes.assign(lanes_, {});
    }
    Store<Group>::note(item, slot_, group);
    group->lanes[lane].items.push_back(item);
    ++group->lanes[lane].count;
    return *group;
}

void Gatherer::close_if_empty(Group& group) {
    if (std::ranges::any_of(group.lanes, &Lane::count)) {
        return;
    }
    if (key_) {
        by_key_.erase(key_bits(group.key));
    }
    only_ = nullptr;
    groups_.give_back(group);
}

Item& Gatherer::take_first(Lane& lane) {
    Item& item = *lane.items.first();
    lane.items.remove(item);
    --lane.count;
    ++parts_;
    wait_sum_ += static_cast<double>(now() - item.entered);
    for (Total& total : totals_) {
        total.sum += run_script(*this, total.term, &item);
    }
    return item;
}

void Gatherer::join(Item& part, Item& whole, bool is_shell) {
    run().trace(*this, Moment::left, part);
    absorb(part);
    if (packing_) {
        packs_->put(part, whole, is_shell);
    } else {
        run().discard(part);
    }
}

void Gatherer::complete(Item& whole) {
    for (Total& total : totals_) {
        whole.attribute(total.slot) = std::exchange(total.sum, 0);
    }
    ++wholes_;
    offer(whole, outlet());
}

void Gatherer::each_item(const std::function<void(Item&)>& visit) {
    Holder::each_item(visit);
    groups_.each([&](const Group& group) {
        for (const Lane& lane : group.lanes) {
            for (Item& item : lane.items) {
                visit(item);
            }
        }
    });
}

void Gatherer::clear_statistics() {
    Holder::clear_statistics();
    wholes_ = parts_ = 0;
    wait_sum_ = 0;
}

void Gatherer::report(Results& results) {
    Holder::report(results);
    const auto parts = static_cast<double>(parts_);
    results.add("size.mean", wholes_ == 0 ? undefined : parts / static_cast<double>(wholes_));
    results.add("wait.mean", wholes_ == 0 ? undefined : wait_sum_ / parts / ticks_per_unit);
}

void Gatherer::save(Archive& archive) {
    Holder::save(archive);
    archive.counter("wholes", wholes_);
    archive.counter("parts", parts_);
    archive("wait_sum", wait_sum_);
    groups_.save(archive, "groups", [&](Group& group) {
        archive("key", group.key);
        if (archive.loading()) {
            group.lanes.clear();
            entry(group.key) = &group;
        }
        archive.sequence("lanes", group.lanes, [&](Lane& lane) {
            archive("items", lane.items);
            archive("count", lane.count);
            archive("wanted", lane.wanted);
            int64_t count = 0;
            for (const Item& item : lane.items) {
                archive.require(item.owner == this && groups_.find(item, slot_) == &group, "an item is misplaced");
                ++count;
            }
            archive.require(count == lane.count, "a group has lost an item");
        });
        archive.require(group.lanes.size() == lanes_, "a group has other ports than its element");
    });
}

}  // namespace sluice
