// Turning the connections into links, a poll order and shortcuts, once, at load.
#include <sluice/flow.h>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "kernel/gates.h"
#include "kernel/holder_options.h"
#include "kernel/in_turn.h"
#include "kernel/levels.h"
#include "kernel/router.h"
#include "kernel/turnstile.h"

namespace sluice {
namespace {

template <class Visit>
void each_outlet(std::span<Holder* const> holders, Visit visit) {
    each_in_turn(holders, [&](Holder* holder) {
        for (size_t index = 0; index < holder->outlet_count(); ++index) {
            visit(holder->outlet(index));
        }
    });
}

}  // namespace

void Flow::add_link(Outlet& from, Holder& to, const LinkDetails& details, Place place) {
    // Most links are alike, so they share their details with a recent one.
    const auto alike = [&](const LinkDetails* other) {
        return !details.when && !other->when && other->carrier == details.carrier && other->inlet == details.inlet &&
               (other->weight.op() == details.weight.op() ||
                (details.weight.constant() && other->weight.constant() == details.weight.constant()));
    };
    const auto oldest = details_.rbegin() + std::min<ptrdiff_t>(std::ssize(details_), 16);
    const auto found = std::find_if(details_.rbegin(), oldest, alike);
    details_.push_back(found != oldest ? *found : run_.arena().make<LinkDetails>(details));
    planned_.push_back({&from, place, from.owner->index(), to.index()});
    ++from.link_count;
}

void Flow::plan(Diagnostics& diagnostics) {
    holders_.reserve(run_.elements().size());
    each_in_turn(run_.elements_in_order(), [&](Element* element) {
        if (element->type().traits.holds_items) {
            holders_.push_back(static_cast<Holder*>(element));
        }
    });
    positions_.resize(run_.elements().size());
    lay_out_links();
    assign_levels();
    each_outlet(holders_, [&](Outlet& outlet) {
        plan_valves(outlet);
        plan_odds(outlet, diagnostics);
        plan_shortcuts(outlet);
        if (outlet.index == 0) {
            plan_turnstile(*outlet.owner);
        }
    });
}

void Flow::lay_out_links() {
    each_outlet(holders_, [&](Outlet& outlet) {
        const uint32_t count = std::exchange(outlet.link_count, 0);
        outlet.first_link = count <= 1 ? &outlet.only_link : run_.element_arena().make_array<Link>(count);
    });
    for (const Planned& each : planned_) {
        ++positions_[each.receiver].inputs;
    }
    uint32_t start = 0;
    for (Position& position : positions_) {
        position.first_input = start;
        start += std::exchange(position.inputs, 0);
    }
    inputs_.resize(planned_.size());
    for (uint32_t order = 0; order < planned_.size(); ++order) {
        const Planned& each = planned_[order];
        const Planned& coming = planned_[std::min<size_t>(order + 16, planned_.size() - 1)];
        prefetch_lines<3>(coming.from);
        prefetch_lines<1>(&run_.identity(coming.receiver));
        Link& link = each.from->first_link[each.from->link_count++];
        link = {.to = static_cast<Holder*>(run_.identity(each.receiver).element), .from = each.from, .order = order};
        Position& position = positions_[each.receiver];
        inputs_[position.first_input + position.inputs++] = &link;
    }
}

void Flow::assign_levels() {
    Graph graph{std::vector<uint32_t>(positions_.size() + 1), std::vector<uint32_t>(planned_.size())};
    for (const Planned& each : planned_) {
        ++graph.starts[each.sender];
    }
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    for (size_t order = planned_.size(); order-- > 0;) {
        graph.targets[--graph.starts[planned_[order].sender]] = planned_[order].receiver;
    }
    // Searching from where items come in makes the edges that lead back the ones that a person would call so.
    std::vector<uint32_t> roots;
    roots.reserve(holders_.size());
    for (const Holder* holder : holders_) {
        roots.push_back(holder->index());
    }
    std::ranges::stable_partition(roots, [&](uint32_t index) { return positions_[index].inputs == 0; });
    Levels levels = find_levels(graph, roots);
    for (size_t index = 0; index < positions_.size(); ++index) {
        positions_[index].level = levels.level[index];
        positions_[index].loop = levels.loop[index];
    }
    loop_levels_ = std::move(levels.loop_level);
    each_in_turn(holders_, [&](const Holder* holder) { positions_[holder->index()].uneven = is_uneven(*holder); });
}

bool Flow::is_uneven(const Holder& receiver) const {
    const std::span<Link* const> links = inputs(receiver);
    if (links.size() < 2 || (receiver.type().traits.ends_items && receiver.options_ == nullptr)) {
        return false;  // A bare sink cannot tell in which order its items came.
    }
    const uint32_t level = position(*links[0]->from->owner).level;
    return (receiver.options_ != nullptr && receiver.options_->take_listed) ||
           std::ranges::any_of(links, [&](const Link* link) {
               const Position& sender = position(*link->from->owner);
               return sender.level != level || sender.loop != 0;
           });
}

void Flow::plan_valves(Outlet& outlet) {
    const auto add = [&](const Expr& valve, const Element& whose) {
        if (valve) {
            outlet.valves = outlet.valves != nullptr ? outlet.valves : run_.arena().make<Valves>(outlet);
            outlet.valves->follow(valve);
            run_.service<Gates>().add(*outlet.valves, valve, whose);
            outlet.item_decides = outlet.item_decides || valve.reads().item;
        }
    };
    if (outlet.index == 0 && outlet.owner->options_ != nullptr) {
        add(outlet.owner->options_->release, *outlet.owner);
    }
    for (const Link& link : outlet.links()) {
        add(details(link).when, *outlet.owner);
        if (const Holder::Options* receiver = link.to->options_) {
            add(receiver->accept, *link.to);
            outlet.item_decides = outlet.item_decides || receiver->choosy_by_item;
        }
    }
}

void Flow::plan_odds(Outlet& outlet, Diagnostics& diagnostics) {
    if (outlet.link_count < 2) {
        outlet.route = Route::first;
    }
    if (outlet.route != Route::random) {
        return;
    }
    outlet.item_decides = true;
    run_.add_stream(outlet.stream, stream_key(stream_key(stream_key(0, outlet.owner->name()), "route"), outlet.index));
    const auto weight_of = [&](const Link& link) {
        return details(link).weight ? details(link).weight.constant().value_or(undefined) : 1;
    };
    double total = 0;
    for (const Link& link : outlet.links()) {
        total += weight_of(link);
    }
    if (total == 0) {
        diagnostics.error(planned_[outlet.first_link->order].place,
                          fmt::format("the weights of the routes from '{}' are all 0", outlet.owner->name()));
    }
    // Thresholds cannot express a first link that is never drawn.
    outlet.fixed_odds = total > 0 && outlet.valves == nullptr && weight_of(*outlet.first_link) > 0;
    if (!outlet.fixed_odds) {
        return;
    }
    random_outlets_.push_back(&outlet);
    double sum = 0;
    for (Link& link : outlet.links()) {
        sum += weight_of(link);
        link.threshold = static_cast<uint32_t>(sum / total * UINT32_MAX);
    }
    for (uint32_t eighth = 0; eighth < outlet.guide.size(); ++eighth) {
        const ptrdiff_t first = &outlet.search_link(eighth << 29U) - outlet.first_link;
        outlet.guide.at(eighth) = static_cast<uint8_t>(std::min<ptrdiff_t>(first, UINT8_MAX));
    }
}

void Flow::plan_shortcuts(Outlet& outlet) {
    const auto can_fill = [](const Holder& holder) { return holder.capacity() != Holder::unlimited; };
    const uint32_t loop = position(*outlet.owner).loop;
    bool plain = outlet.valves == nullptr && (outlet.link_count == 1 || outlet.fixed_odds);
    for (const Link& link : outlet.links()) {
        const Holder::Options* receiver = link.to->options_;
        plain = plain && details(link).carrier == nullptr &&
                (receiver == nullptr || (!receiver->choosy && !receiver->several_inlets));
        outlet.may_deadlock |=
            loop != 0 && position(*link.to).loop == loop && can_fill(*link.to) && can_fill(*outlet.owner);
    }
    outlet.plain_when_running = plain;
    outlet.sole_when_running = plain && outlet.link_count == 1 && position(*outlet.first_link->to).inputs == 1;
    outlet.next_receiver = outlet.first_link->to;
    if (outlet.sole_when_running) {
        outlet.next_receiver->feeder_ = &outlet;
    }
}

/// A contest at an uneven receiver needs every rival marked at once, and a choosy one may turn down the first in line.
void Flow::plan_turnstile(Holder& receiver) {
    constexpr uint32_t fewest_senders = 8;
    const bool can_fill = receiver.capacity() != Holder::unlimited || receiver.capacity_varies();
    if (position(receiver).inputs >= fewest_senders && can_fill && !position(receiver).uneven &&
        (receiver.options_ == nullptr || !receiver.options_->choosy)) {
        receiver.options().turnstile = run_.arena().make<Turnstile>(receiver);
    }
}

void Flow::check_routes(Diagnostics& diagnostics) {
    each_outlet(holders_, [&](const Outlet& outlet) {
        if (outlet.route != Route::first) {
            return;
        }
        const Link* catch_all = nullptr;
        for (const Link& link : outlet.links()) {
            if (catch_all != nullptr) {
                diagnostics.error(
                    planned_[link.order].place,
                    fmt::format("no item can go from '{}' to '{}': '{}' is listed first and takes them all",
                                outlet.owner->name(), link.to->name(), catch_all->to->name()),
                    "give the connections a `when` or a `weight`, or give the sender a `route`");
            } else if (!details(link).when && !link.to->may_refuse()) {
                catch_all = &link;
            }
        }
    });
    planned_ = std::deque<Planned>();
}

std::vector<Holder*> Flow::poll_order() const {
    std::vector<Holder*> senders;
    std::ranges::copy_if(holders_, std::back_inserter(senders),
                         [](Holder* each) { return each->outlet().link_count != 0; });
    std::ranges::sort(senders, {},
                      [&](Holder* each) { return std::pair(position(*each).level, each->outlet().first_link->order); });
    return senders;
}

}  // namespace sluice
