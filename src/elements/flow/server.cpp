#include "elements/flow/server.h"

#include <sluice/shortcuts.h>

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
}

void Server::reset() {
    Holder::reset();
    working_ = 0;
    occupancy_ = {};
    account();
}

inline State Server::plain_state() const {
    if (capacity() == 0 && content() == 0) [[unlikely]] {
        return State::off_shift;
    }
    return working_ != 0 ? State::busy : (content() != 0 ? State::blocked : State::idle);
}

void Server::show_plain_state() { set_state(plain_state()); }

/// The accounts stand still while one item takes the place of another.
State Server::activity() const { return occupancy_.busy() != working_ ? plain_state() : Holder::activity(); }

void Server::account() {
    occupancy_.set(now(), stopped() ? 0 : working_, std::max<double>(places(), working_));
    show_plain_state();
}

/// `account` for a server that runs, where only overtime changes the places on duty.
[[gnu::always_inline]] inline void Server::count_load(Tick now) {
    if (working_ > capacity() || occupancy_.busy() > capacity()) [[unlikely]] {
        account();
    } else {
        occupancy_.set_busy(now, working_);
        set_state(plain_state());
    }
}

bool Server::endless() const { return time_.constant() != 0 && time_.constant() != never && is_in_closed_loop(*this); }

void Server::on_enter(Item& item) {
    hold(item);
    ++working_;
    if (stopped()) [[unlikely]] {
        account();
    } else {
        count_load(now());
    }
    run().trace(*this, Moment::started, item);
    start_item_timer(item, time_(now(), &item));
}

[[gnu::always_inline]] inline void Server::start_quietly(Item& item, Run& run, Tick now) {
    count_entry(item, now);
    hold_loosely(item);
    if (++working_ != occupancy_.busy()) {
        count_load(now);
    }
    item.phase = Phase::work;
    run.schedule_item(item, now, time_);
}

Holder::Entrance Server::quiet_entrance() const {
    const Entrance enter = [](Holder& self, Item& item, Run& run, Tick now) {
        static_cast<Server&>(self).start_quietly(item, run, now);
    };
    return typeid(*this) == typeid(Server) && run().settings().dt == 0 ? enter : nullptr;
}

void Server::on_timer(Timer& timer) {
    auto& item = static_cast<Item&>(timer);
    if (!is_quiet() || !item.loose) [[unlikely]] {
        finish(item);
        return;
    }
    Run& run = this->run();
    const Tick now = run.now();
    withdraw_loose(item);
    --working_;
    const auto refill = [&](Item& next) __attribute__((always_inline)) { start_quietly(next, run, now); };
    pass_and_refill(item, run, now, refill,
                    [&]() __attribute__((always_inline)) { stopped() ? account() : count_load(now); });
}

void Server::finish(Item& item) {
    withdraw(item);
    --working_;
    count_load(now());
    changed();
    pass(item);
}

void Server::on_exit(Item& /*item*/) { set_state(plain_state()); }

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
