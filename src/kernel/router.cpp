#include "kernel/router.h"

#include <fmt/format.h>

#include <cmath>

#include "kernel/blame.h"
#include "kernel/gates.h"
#include "kernel/holder_options.h"
#include "kernel/turnstile.h"

namespace sluice {

bool Valves::lets_through(const Expr& valve, Item& item, const Element& whose) {
    if (!valve || run_script(whose, valve, &item) != 0) {
        return true;
    }
    if (&valve.reads() == gate_reads_) {
        gate_->wait(outlet_);
    } else if (valve.reads().changes() && !outlet_.drops) {
        on_behalf_of(whose, [&] { arm(valve, {run().now(), &item}, Change::turns_true); });
    }
    return false;
}

void Valves::answer_call() {
    if (gate_ != nullptr) {
        gate_->wake();
    }
}

void Valves::note_move() {
    forget_clock();
    fruitless_wakes_ = 0;
}

/// Valves that open in turn, but never together, would wake one another until the clock runs out.
void Valves::count_clock_wake() {
    constexpr uint32_t most_fruitless_wakes = 100'000;
    if (run().settings().until == never && ++fruitless_wakes_ > most_fruitless_wakes) {
        on_behalf_of(*outlet_.owner, [] {
            throw RunError("the run never ends: an item waits for valves that are never open together",
                           "check their conditions, or give run.until");
        });
    }
}

void Valves::on_timer(Timer& /*timer*/) {
    count_clock_wake();
    wake();
}

void Valves::refresh() {
    if (outlet_.ready.empty()) {
        fruitless_wakes_ = 0;
    } else {
        run().flow().mark(outlet_);
    }
}

[[gnu::noinline]] void Valves::await_shutting(const Expr& valve, Item& item, const Element& whose) {
    if (valve && valve.reads().changes()) {
        on_behalf_of(whose, [&] { arm(valve, {run().now(), &item}, Change::truth); });
    }
}

[[gnu::flatten]] Flow::Move Router::choose() {
    if (outlet_.followed) {
        flow_.lookout_->before_look(outlet_);
    }
    const Flow::Move move = search();
    if (outlet_.followed) {
        flow_.lookout_->after_look(outlet_);
    }
    return move;
}

/// A gate or a turnstile has called it, and now calls the next in line.
void Router::answer_call() {
    outlet_.called = false;
    if (outlet_.valves != nullptr) {
        outlet_.valves->answer_call();
    }
    for (const Link& link : outlet_.links()) {
        if (const Holder::Options* options = link.to->options_; options != nullptr && options->turnstile != nullptr) {
            options->turnstile->call_next(&outlet_);
        }
    }
}

Flow::Move Router::search() {
    if (outlet_.called) [[unlikely]] {
        answer_call();
    }
    if (outlet_.valves != nullptr) {
        outlet_.valves->forget_clock();  // What the last poll waited for is void.
    }
    if (sender_.stopped()) {
        return {};
    }
    for (Item& item : outlet_.ready) {
        if (Link* link = route(item)) {
            return {&item, link};
        }
        if (!outlet_.overtake || !outlet_.item_decides || (item.previous == nullptr && !any_room())) {
            break;
        }
    }
    return {};
}

[[gnu::noinline]] bool Router::any_room() {
    bool found = false;
    for (Link& link : outlet_.links()) {
        if (link.to->has_room()) {
            found = true;
        } else {
            link.to->wait_for_room(link);
        }
    }
    return found;
}

Link* Router::route(Item& item) {
    if (outlet_.valves != nullptr && outlet_.index == 0 && sender_.options_ != nullptr &&
        !outlet_.valves->lets_through(sender_.options_->release, item, sender_)) {
        return nullptr;
    }
    const std::span<Link> links = outlet_.links();
    if (outlet_.route == Route::random) {
        Link* link = drawn_link(item);
        return link != nullptr && is_open(*link, item) ? link : nullptr;
    }
    if (outlet_.route == Route::shortest) {
        return shortest_link(item);
    }
    for (size_t tried = 0, index = outlet_.turn; tried < links.size(); ++tried) {
        if (is_open(links[index], item)) {
            return &links[index];
        }
        index = index + 1 == links.size() ? 0 : index + 1;
    }
    return nullptr;
}

[[gnu::noinline]] Link* Router::shortest_link(Item& item) {
    Link* best = nullptr;
    int32_t least = Holder::unlimited;
    for (Link& link : outlet_.links()) {
        const int32_t content = link.to->content() + link.to->reserved();
        if (content < least && is_open(link, item)) {
            best = &link;
            least = content;
        }
    }
    return best;
}

Link* Router::drawn_link(Item& item) {
    if (item.route != 0) {
        return outlet_.first_link + (item.route - 1);
    }
    Link* link = outlet_.fixed_odds ? &outlet_.draw_link() : draw_by_weights(item);
    if (link != nullptr) {
        item.route = static_cast<uint32_t>(link - outlet_.first_link) + 1;
    }
    return link;
}

/// A link that is barred to the item is left out of the draw, as the item would wait for it for ever.
[[gnu::noinline]] Link* Router::draw_by_weights(Item& item) {
    std::vector<double>& sums = flow_.weight_sums_;
    sums.clear();
    double total = 0;
    bool any = false;
    for (const Link& link : outlet_.links()) {
        if (!is_barred(link, item)) {
            const Expr& weight = flow_.details(link).weight;
            const double value = weight ? run_script(sender_, weight, &item) : 1;
            total += value >= 0 ? value : undefined;
            any = true;
        }
        sums.push_back(total);
    }
    if (!any) {
        return nullptr;
    }
    if (!(total > 0) || std::isinf(total)) {
        RunError error(total == 0 ? "the weights of its routes are all 0"
                                  : "a route's weight is negative or not finite");
        error.elements.emplace_back(sender_.name());
        throw error;
    }
    const auto drawn = std::ranges::upper_bound(sums, outlet_.stream.uniform() * total);
    return outlet_.first_link + (std::min(drawn, std::ranges::lower_bound(sums, total)) - sums.begin());
}

bool Router::is_open(Link& link, Item& item) {
    Holder& receiver = *link.to;
    if (!receiver.has_room()) {
        receiver.wait_for_room(link);
        return false;
    }
    const Holder::Options* options = receiver.options_;
    if (Valves* valves = outlet_.valves) {
        if (!valves->lets_through(flow_.details(link).when, item, sender_) ||
            (options != nullptr && !valves->lets_through(options->accept, item, receiver))) {
            return false;
        }
    }
    if (options != nullptr && options->choosy && !on_behalf_of(receiver, [&] { return receiver.admits(item, link); })) {
        if (!options->calls_senders) {
            receiver.wait_for_room(link);
        }
        if (Valves* valves = outlet_.followed ? outlet_.valves : nullptr) {
            valves->await_shutting(flow_.details(link).when, item, sender_);
            valves->await_shutting(options->accept, item, receiver);
            if (outlet_.index == 0 && sender_.options_ != nullptr) {
                valves->await_shutting(sender_.options_->release, item, sender_);
            }
        }
        return false;
    }
    return true;
}

void Router::leave_calls_to(Holder& receiver) { receiver.options().calls_senders = true; }

template <class Counts>
bool Router::any_shut(const Link& link, Item& item, Counts counts) {
    const auto shut = [&](const Expr& valve, const Element& whose) {
        return valve && counts(valve) && run_script(whose, valve, &item) == 0;
    };
    const Holder& sender = *link.from->owner;
    return shut(sender.run().flow().details(link).when, sender) ||
           (link.to->options_ != nullptr && shut(link.to->options_->accept, *link.to));
}

bool Router::is_barred(const Link& link, Item& item) {
    return any_shut(link, item, [](const Expr& valve) { return !valve.reads().changes(); });
}

bool Router::is_shut(const Link& link, Item& item) {
    return any_shut(link, item, [](const Expr& /*valve*/) { return true; });
}

}  // namespace sluice
