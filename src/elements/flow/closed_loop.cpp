#include "elements/flow/closed_loop.h"

#include <unordered_set>
#include <vector>

namespace sluice {

bool is_in_closed_loop(const Holder& start) {
    const Flow& flow = start.run().flow();
    const uint32_t loop = flow.position(start).loop;
    if (loop == 0) {
        return false;
    }
    bool is_fed = false;
    bool has_endless_room = false;
    std::vector<Holder*> open{flow.inputs(start).front()->to};
    std::unordered_set<Holder*> seen(open.begin(), open.end());
    while (!open.empty()) {
        Holder& holder = *open.back();
        open.pop_back();
        const Outlet& outlet = holder.outlet();
        if (flow.position(holder).loop != loop || holder.outlet_count() > 1 || outlet.drops ||
            outlet.valves != nullptr || holder.capacity_varies() || holder.capacity() == 0 ||
            holder.may_stop_for_good()) {
            return false;
        }
        has_endless_room = has_endless_room || holder.capacity() == Holder::unlimited;
        is_fed = is_fed || holder.starts_with_items();
        for (const Link* link : flow.inputs(holder)) {
            is_fed = is_fed || flow.position(*link->from->owner).loop != loop;
        }
        for (const Link& link : outlet.links()) {
            if (seen.insert(link.to).second) {
                open.push_back(link.to);
            }
        }
    }
    // A loop that can fill up may end in a deadlock, which the run explains.
    return is_fed && has_endless_room;
}

}  // namespace sluice
