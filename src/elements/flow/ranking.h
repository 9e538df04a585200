// The order of a queue that is not plain first in, first out.
#pragma once

#include <sluice/flow.h>
#include <sluice/item.h>
#include <sluice/random.h>

#include <map>
#include <memory_resource>

namespace sluice {

class Run;

enum class QueueOrder : uint8_t { fifo, lifo, random };

/// The queue itself is one list in the order of leaving. This finds a newcomer's place in it, in a time that grows only
/// with the logarithm of the number of different priorities inside.
class Ranking {
public:
    Ranking(Run& run, QueueOrder order, uint64_t stream_key);

    /// Notes `item`, and gives the item that it goes behind, or null for the head.
    Item* add(Item& item, double priority);
    /// `item` has just been taken out of the list. Does nothing if it was removed already.
    void remove(Item& item);
    /// Removes an item that a carrier is to pick up, and says where it stood.
    Rank take(Item& item);
    /// Starts afresh from the items of `list`, which were added before.
    void rebuild(const ItemList& list);

private:
    /// The items of one priority.
    struct Band {
        Item* last;
        std::pmr::vector<Item*> members;  // Only in random order.
    };

    Band& band_of(double priority, Item*& ahead);

    QueueOrder order_;
    uint32_t priority_slot_;
    uint32_t member_slot_ = 0;
    Stream stream_;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::map<double, Band, std::greater<>> bands_{&memory_};
    decltype(bands_)::node_type spare_;  // A short queue empties a band with nearly every item.
};

}  // namespace sluice
