#include "elements/flow/server.h"

#include "elements/flow/closed_loop.h"

namespace sluice {

ElementType Server::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    type.name = "server";
    type.help = "Works on items in parallel places: a machine, a desk, a team.";
    type.traits.works = true;
    type.add_properties({
        {.name = "time", .kind = duration, .help = "The work on one item.", .required = true},
        {"capacity", expression, "Parallel places. When it falls, nothing inside is thrown out.", "1"},
        {"when_blocked",
         choice,
         "A finished item that cannot leave keeps its place, or is refused.",
         "wait",
         {"wait", "drop"}},
        {"on_refuse", hook, "Runs for each item that is refused."},
    });
    type.add_results({
        {"utilization", "Busy place-time over place-time on duty."},
        {"state.busy", "The share of time with at least one place at work."},
        {"state.blocked", "The share with none at work and a finished item that cannot leave."},
        {"state.idle", "The share when it is empty and on duty."},
        {"state.off_shift", "The share when it is empty and its capacity is 0."},
        {"refused", "Finished items that were dropped."},
    });
    return type;
}

void Server::configure(const Setup& setup) {
    Holder::configure(setup);
    setup["time"].duration(time_, {.item = true});
    follow_capacity(setup["capacity"]);
    outlet().drops = setup["when_blocked"].choice() == 1;
    want_exits();
    inline_passes<Server>();
}

void Server::reset() {
    Holder::reset();
    working_ = 0;
    occupancy_ = {};
    account();
}

[[gnu::always_inline]] inline void Server::update_state() {
    if (working_ != 0) {
        set_state(State::busy);
    } else if (content() != 0) {
        set_state(State::blocked);
    } else if (capacity() != 0) [[likely]] {
        set_state(State::idle);
    } else {
        set_state(State::off_shift);
    }
}

void Server::show_plain_state() { update_state(); }

void Server::account() {
    occupancy_.set(now(), stopped() ? 0 : working_, std::max<double>(places(), working_));
    update_state();
}

bool Server::endless() const { return time_.constant() != 0 && time_.constant() != never && is_in_closed_loop(*this); }

void Server::on_enter(Item& item) {
    hold(item);
    if (++working_ > capacity() || (!is_quiet() && (stopped() || run().tracing()))) [[unlikely]] {
        account();
        run().trace(*this, Moment::started, item);
    } else {
        occupancy_.add_busy(now());
        set_state(State::busy);
    }
    start_item_timer(item, time_(now(), &item));
}

void Server::on_timer(Timer& timer) {
    auto& item = static_cast<Item&>(timer);
    withdraw(item);
    if (working_-- > capacity()) [[unlikely]] {
        account();  // Overtime ends.
    } else {
        occupancy_.remove_busy(now());
    }
    const auto left = [this] { update_state(); };
    const auto stays = [this] {
        update_state();
        changed();
    };
    pass(item, left, stays);
}

void Server::on_exit(Item& /*item*/) { update_state(); }

void Server::on_stop() {
    Holder::on_stop();
    account();
}

void Server::on_resume() {
    Holder::on_resume();
    account();
}

void Server::figures(Figures& figures) {
    Holder::figures(figures);
    figures.add("working", [this] { return working_; });
    figures.add("idle", [this] { return state() == State::idle; });
    figures.add("refused", [this] { return refused(); });
}

void Server::clear_statistics() {
    Holder::clear_statistics();
    occupancy_.clear(now());
}

void Server::report(Results& results) {
    Holder::report(results);
    results.add("utilization", occupancy_.utilization(now()));
    report_states(results);
    results.add("refused", static_cast<double>(refused()));
}

void Server::save(Archive& archive) {
    Holder::save(archive);
    archive.within("working", working_, 0, content());
    archive("occupancy", occupancy_);
}

}  // namespace sluice
