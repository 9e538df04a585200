// What a flow element does during a run, beyond the inlined moves.
#include <sluice/holder.h>
#include <sluice/shortcuts.h>

#include "kernel/blame.h"
#include "kernel/holder_options.h"
#include "kernel/turnstile.h"

namespace sluice {

void Holder::reset() {
    Element::reset();
    held_.clear();
    for (size_t index = 0; index < outlet_count(); ++index) {
        Outlet& each = outlet(index);
        each.ready.clear();
        each.queued = each.called = false;
        each.turn = 0;
    }
    while (waiting_ != nullptr) {
        pop_waiting();
    }
    content_ = loose_ = 0;
    if (options_ != nullptr) {
        options_->reserved = 0;
        if (options_->turnstile != nullptr) {
            options_->turnstile->clear();
        }
        capacity_ = options_->capacity_varies ? 0 : capacity_;  // Its watch sets it before anything moves.
    }
    limit_ = capacity_;
    Holder::clear_statistics();
    update_shortcuts();
}

bool Holder::is_observed() const {
    return watched() || run().tracing() ||
           (options_ != nullptr &&
            (options_->on_enter || options_->on_exit || options_->split_by || options_->split_by_port));
}

void Holder::update_shortcuts() {
    observed_ = is_observed();
    for (size_t index = 0; index < outlet_count(); ++index) {
        Outlet& each = outlet(index);
        each.plain = each.plain_when_running && !stopped();
        each.sole = each.sole_when_running && !stopped();
        each.attentive = each.drops || each.may_deadlock || (run().tracing() && !type().traits.buffers);
        each.direct = each.sole && !each.attentive && !observed_;
    }
    // Each stop would have to search for the items that are held loosely.
    const Entrance shortcut = observed_ || stopped() || may_stop() ? nullptr : quiet_entrance();
    entrance_ = shortcut != nullptr ? shortcut : &enter_generally;
    quiet_ = shortcut != nullptr && leaves_freely();
    bare_exits_ = quiet_ && !wants_exits_;
    run().forbid_hurry();  // A shortcut that is under way may no longer hold.
}

[[gnu::flatten]] void Holder::enter_generally(Holder& self, Item& item, Run& /*run*/, Tick now) {
    self.count_entry(item, now);
    if (self.observed_) {
        self.observe_entry(item);
    }
    self.on_enter(item);
}

void Holder::enter_and_pass(Item& item, Tick now) {
    count_entry(item, now);
    pass(item);
}

[[gnu::flatten]] void Holder::pass(Item& item) {
    Outlet& outlet = outlet_;
    Flow& flow = run().flow();
    // With no rival and nothing to settle first, a poll could only come to the same end.
    const bool alone = outlet.sole || (outlet.plain && !flow.any_marked());
    if (!alone || !outlet.ready.empty() || !run().may_hurry()) {
        offer(item, outlet);
        return;
    }
    if (outlet.next_receiver->has_room()) {
        Holder& receiver = take_next_receiver();
        release(item, &outlet, flow, now());
        receiver.receive(item, run(), now());
        return;
    }
    Link& link = outlet.fixed_odds ? outlet.draw_link() : outlet.only_link;
    item.route = outlet.fixed_odds ? static_cast<uint32_t>(&link - outlet.first_link) + 1 : 0;
    list_ready(nullptr, item, outlet);
    link.to->wait_for_room(link);
    if (outlet.attentive) {
        flow.mark(outlet);
    }
}

/// Follows the way that an item whose timer ends will probably go, and the way of the one that takes its place.
void Holder::prefetch(const Timer& /*timer*/, int stage) const {
    const auto prefetch_from = [](const void* field, int line) {
        __builtin_prefetch(static_cast<const char*>(field) + 64 * line);
    };
    if (!outlet_.plain) {
        return;
    }
    const Holder& next = *outlet_.next_receiver;
    if (stage == 0) {
        prefetch_lines<2>(&next.entered_offset_);
        prefetch_from(feeder_, 0);
        prefetch_from(feeder_, -1);
        if (outlet_.fixed_odds) {
            Stream stream = outlet_.stream;
            stream.next();
            const Link* link = outlet_.guess_link(stream.peek());
            prefetch_lines<1>(link);
            prefetch_lines<1>(link + 1);
        }
    } else if (stage == 1) {
        prefetch_lines<2>(feeder_ != nullptr ? feeder_->ready.first() : nullptr);
        prefetch_from(next.outlet_.ready.last(), 0);
        const Holder* after = next.outlet_.next_receiver;
        prefetch_lines<3>(after);
        prefetch_from(after, 5);
        prefetch_from(after, 6);
    }
}

void Holder::wait_for_room(Link& link) {
    if (options_ != nullptr && options_->turnstile != nullptr && !link.from->item_decides) {
        options_->turnstile->join(*link.from);
    } else if (link.from != feeder_) {
        await(link);
    }
}

void Holder::wake_waiting() {
    while (waiting_ != nullptr) {
        if (Outlet* sender = pop_waiting().from) {
            run().flow().mark(*sender);
        }
    }
    if (options_ != nullptr && options_->turnstile != nullptr) {
        options_->turnstile->call_next();
    }
}

void Holder::link_loose_items() {
    for (Item* item : run().items().loose_items()) {
        auto& owner = static_cast<Holder&>(*item->owner);
        owner.withdraw_loose(*item);
        owner.hold(*item);
    }
}

void Holder::update_limit() {
    const int32_t places = capacity_ == unlimited ? unlimited : capacity_ - reserved();
    limit_ = stopped() ? 0 : places;
    if (has_room()) {
        if (quiet_ && feeder_ != nullptr) {
            run().forbid_hurry();  // A refill that is under way expects room for one item only.
        }
        wake_senders();
    }
}

void Holder::set_capacity(int32_t capacity) {
    if (std::exchange(capacity_, capacity) != capacity) {
        update_limit();
        wake_senders();  // A carrier's place is reserved, so it may enter where there is no room.
        on_capacity();
        changed();
    }
}

void Holder::reserve(const Link& /*link*/, int32_t places) {
    options().reserved += places;
    update_limit();
    changed();
}

int32_t Holder::reserved() const { return options_ == nullptr ? 0 : options_->reserved; }

void Holder::reopen() { wake_senders(); }

void Holder::mark_outlets() {
    for (size_t index = 0; index < outlet_count(); ++index) {
        if (!outlet(index).ready.empty()) {
            run().flow().mark(outlet(index));
        }
    }
}

void Holder::on_stop() {
    Element::on_stop();
    update_limit();
    update_shortcuts();
    mark_outlets();  // Its valves stop waiting for the clock.
}

void Holder::on_resume() {
    Element::on_resume();
    update_limit();
    wake_senders();
    update_shortcuts();
    mark_outlets();
}

void Holder::each_item(const std::function<void(Item&)>& visit) {
    for (size_t index = 0; index < outlet_count(); ++index) {
        for (Item& item : outlet(index).ready) {
            visit(item);
        }
    }
    for (Item& item : held()) {
        visit(item);
    }
}

void Holder::each_timer(const std::function<void(Timer&)>& visit) {
    Element::each_timer(visit);
    each_item([&](Item& item) { visit(item); });
}

bool Holder::may_free_place() { return loose_ != 0 || !held_.empty(); }

void Holder::withdraw_offer(Item& item) {
    Outlet& from = outlet(item.list);
    if (item.previous == nullptr || from.followed) {
        run().flow().mark(from);  // The item behind it may be free to go.
    }
    unlist(item, from);
}

void Holder::hand_over(Item& item, Holder& receiver, uint8_t inlet, const Outlet* by) {
    by = by != nullptr ? by : &outlet(item.list < outlet_count() ? item.list : 0);
    if (item.list != Item::unlisted) {
        withdraw(item);
    }
    item.route = 0;
    release(item, by);
    item.inlet = inlet;
    run().forbid_hurry();  // The caller is in the middle of something.
    receiver.receive(item, run(), now());
}

void Holder::absorb(Item& item, const Outlet* by) {
    if (by != nullptr) {
        release(item, by);
        return;
    }
    run().cancel(item);
    --content_;
    ++entered_offset_;
    area_offset_ += static_cast<double>(now() - item.entered);
    wake_senders();
    if (wants_exits_) {
        on_exit(item);
    }
    changed();
}

void Holder::adopt(Item& item, bool counts) {
    entered_offset_ -= counts ? 0 : 1;
    count_entry(item, now());
    changed();
}

void Holder::end_item(Item& item, const Outlet* by) {
    absorb(item, by);
    run().discard(item);
}

void Holder::refuse(Item& item) {
    unlist(item, outlet(item.list));
    ++options().refused;
    run().trace(*this, Moment::refused, item);
    absorb(item);
    if (options_->on_refuse) {
        run_script(*this, options_->on_refuse, &item);
    }
    run().discard(item);
}

void Holder::observe_creation(Item& item, const Expr& on_create) {
    run().trace(*this, Moment::created, item);
    changed();
    if (on_create) {
        run_script(*this, on_create, &item);
    }
    if (options_ != nullptr && options_->on_enter) {
        run_script(*this, options_->on_enter, &item);
    }
}

void Holder::observe_entry(Item& item) {
    run().trace(*this, Moment::entered, item);
    changed();
    if (options_ != nullptr && options_->on_enter) {
        run_script(*this, options_->on_enter, &item);
    }
}

void Holder::observe_exit(Item& item, const Outlet* by) {
    run().trace(*this, Moment::left, item);
    changed();
    if (options_ == nullptr) {
        return;
    }
    if (options_->on_exit) {
        run_script(*this, options_->on_exit, &item);
    }
    if (options_->split_by || options_->split_by_port) {
        const double key = options_->split_by_port ? run().values().text(port_name(*by)) : *split_key(item);
        on_behalf_of(*this, [&] { options_->stays.add(key, to_units(now() - item.entered)); });
    }
}

void Holder::consume(Item& item) {
    --content_;
    ++entered_offset_;
    changed();
    if (options_ != nullptr && options_->on_exit) {
        run_script(*this, options_->on_exit, &item);
    }
    run().discard(item);
}

std::optional<double> Holder::split_key(Item& item) const {
    if (options_ == nullptr || !options_->split_by) {
        return std::nullopt;
    }
    return run_script(*this, options_->split_by, &item);
}

void Holder::check_loaded(const Archive& archive, int32_t reserved) {
    int64_t listed = 0;
    const auto check_list = [&](const ItemList& items, uint8_t list, uint32_t routes) {
        for (const Item& item : items) {
            archive.require(item.owner == this && item.list == list && item.route <= routes, "an item is misplaced");
            ++listed;
        }
    };
    check_list(held_, Item::held, UINT32_MAX);
    for (size_t index = 0; index < outlet_count(); ++index) {
        const Outlet& each = outlet(index);
        check_list(each.ready, each.index, each.link_count);
        archive.require(each.turn < std::max(each.link_count, 1U), "a route is out of range");
    }
    archive.require(content_ >= listed && capacity_ >= 0 && reserved >= 0, "an element's content is wrong");
}

void Holder::save(Archive& archive) {
    Element::save(archive);
    if (loose_ != 0) {
        link_loose_items();
    }
    archive("held", held_);
    for (size_t index = 0; index < outlet_count(); ++index) {
        archive.enter("outlet", index);
        archive("ready", outlet(index).ready);
        archive("turn", outlet(index).turn);
        archive.leave();
    }
    archive.counter("content", content_);
    archive("most", most_);
    archive.counter("exited", exited_);
    archive("stay_sum", stay_sum_);
    archive("longest_stay", longest_stay_);
    archive.within("entered_offset", entered_offset_, INT64_MIN / 4, INT64_MAX / 4);
    archive("area_offset", area_offset_);
    Options none;
    Options& saved = options_ != nullptr ? *options_ : none;
    archive.counter("reserved", saved.reserved);
    archive.counter("refused", saved.refused);
    archive("stays", saved.stays);
    const int32_t configured = capacity_;
    archive("capacity", capacity_);
    if (archive.loading()) {
        check_loaded(archive, saved.reserved);
        if (!capacity_varies() && capacity_ != configured) {
            archive.afterwards([this, configured] { set_capacity(configured); });
        }
        if (none.reserved != 0 || none.refused != 0) {
            options() = none;
        }
        update_limit();
        update_shortcuts();
        mark_outlets();  // Who waits for whom is not saved; a poll finds it again.
    }
}

}  // namespace sluice
