// Why an item waits, for views. Unlike routing, it draws nothing and subscribes to nothing.
#include "kernel/blame.h"
#include "kernel/holder_options.h"
#include "kernel/router.h"

namespace sluice {

bool Router::has_valve(const Link& link) {
    const Holder& sender = *link.from->owner;
    return sender.run().flow().details(link).when ||
           (link.from->index == 0 && sender.options_ != nullptr && sender.options_->release) ||
           (link.to->options_ != nullptr && link.to->options_->accept);
}

std::optional<Router::Obstacle::Kind> Router::shut_valve(const Link& link, Item* item) {
    const auto shut = [&](const Expr& valve, const Element& whose) {
        return valve && (item != nullptr || !valve.reads().item) && run_script(whose, valve, item) == 0;
    };
    const Holder& sender = *link.from->owner;
    if (link.from->index == 0 && sender.options_ != nullptr && shut(sender.options_->release, sender)) {
        return Obstacle::Kind::release;
    }
    if (shut(sender.run().flow().details(link).when, sender)) {
        return Obstacle::Kind::when;
    }
    if (link.to->options_ != nullptr && shut(link.to->options_->accept, *link.to)) {
        return Obstacle::Kind::accept;
    }
    return std::nullopt;
}

std::vector<Router::Obstacle> Router::obstacles(Holder& holder, Item& item) {
    using enum Obstacle::Kind;
    if (holder.stopped()) {
        return {{stopped, &holder}};
    }
    if (item.list >= holder.outlet_count()) {
        return {{in_hand, &holder}};
    }
    const Outlet& outlet = holder.outlet(item.list);
    if (outlet.link_count == 0) {
        return {{no_route, &holder}};
    }
    if (!outlet.overtake && item.previous != nullptr) {
        return {{behind, &holder}};
    }
    std::vector<Obstacle> found;
    for (const Link& link : item.route != 0 ? outlet.links().subspan(item.route - 1, 1) : outlet.links()) {
        // The instant has settled, so a way with room and open valves can only have been refused by its receiver.
        const Obstacle::Kind otherwise = link.to->has_room() ? not_admitted : full;
        found.push_back({link.to->stopped() ? stopped : shut_valve(link, &item).value_or(otherwise), link.to});
    }
    return found;
}

}  // namespace sluice
