// What batches and assemblies have in common: items wait in groups until a group becomes one item.
#pragma once

#include <sluice/holder.h>

#include <memory_resource>
#include <unordered_map>

#include "elements/factory/packs.h"

namespace sluice {

class Gatherer : public Holder {
public:
    static ElementType declare();

    void configure(const Setup& setup) override;
    void reset() override;
    void each_item(const std::function<void(Item&)>& visit) override;
    void clear_statistics() override;
    void report(Results& results) override;
    void save(Archive& archive) override;

protected:
    /// The items of one group that came by one port, oldest first.
    struct Lane {
        ItemList items;
        int32_t count = 0;
        int32_t wanted = 0;
    };
    struct Group {
        double key = 0;
        std::vector<Lane> lanes;
        bool in_use = false;
        uint32_t index = 0;
    };

    /// While loading. Items are grouped by the value of `key`, if that is given.
    void set_groups(const Setup& key, size_t lanes);
    /// Whether those who joined an item travel inside it, rather than ending there.
    void set_packing(bool packing) { packing_ = packing; }
    [[nodiscard]] bool is_keyed() const { return static_cast<bool>(key_); }
    [[nodiscard]] Packs& packs() const { return *packs_; }

    /// Puts an item that has just entered in its group.
    Group& gather(Item& item, size_t lane);
    [[nodiscard]] Group& group_of(const Item& item) const { return *groups_.noted(item, slot_); }
    [[nodiscard]] bool is_gathering() const { return only_ != nullptr || !by_key_.empty(); }
    /// The one group of an element with no key, or null.
    [[nodiscard]] const Group* only_group() const { return only_; }
    /// Takes the first item out of a lane, and counts it toward the totals.
    Item& take_first(Lane& lane);
    /// An item from `take_first` becomes part of `whole`.
    void join(Item& part, Item& whole, bool is_shell);
    /// Gives `whole` the totals, and offers it.
    void complete(Item& whole);
    void close_if_empty(Group& group);

private:
    struct Total {
        uint32_t slot;
        Expr term;
        double sum = 0;
    };

    Group*& entry(double key);

    Expr key_;
    size_t lanes_ = 1;
    bool packing_ = false;
    uint32_t slot_ = 0;
    Packs* packs_ = nullptr;
    std::vector<Total> totals_;
    Store<Group> groups_;
    Group* only_ = nullptr;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::unordered_map<uint64_t, Group*> by_key_{&memory_};

    int64_t wholes_ = 0;
    int64_t parts_ = 0;
    double wait_sum_ = 0;
};

}  // namespace sluice
