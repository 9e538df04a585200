#include "elements/flow/source.h"

#include <fmt/format.h>
#include <sluice/shortcuts.h>

#include <array>

#include "elements/flow/arrival_log.h"

#include "model/table_columns.h"

namespace sluice {

ElementType Source::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    type.name = "source";
    type.help = "Creates items. It needs one of interarrival, rate, times and arrivals.";
    type.traits.creates_items = true;
    type.ports.erase(type.ports.begin());
    type.remove_properties({"accept", "take"});
    type.add_properties({
        {"interarrival", duration, "The gap between items. The first comes after one gap."},
        {"rate", expression, "Random (Poisson) arrivals per time unit. It may change, and is followed exactly."},
        {"times", any, "A list of arrival times."},
        {"arrivals", any, "A CSV file or a list of maps. Each row has a time; its other fields become attributes."},
        {"time_column", text, "The column of the CSV file that holds the times or dates.", "time"},
    });
    type.add_properties(table_format_properties());
    type.add_properties({
        {.name = "limit", .kind = number, .help = "The most items to create.", .fallback = "inf", .min = 0},
        {"when_blocked",
         choice,
         "An item that cannot leave waits inside while arrivals go on (backlog), is refused (drop), or holds up the "
         "next gap (pause). Ahead of a queue of finite capacity the model must say which.",
         "backlog",
         {"backlog", "drop", "pause"}},
        {"on_create", hook, "Runs for each new item: the place to set its attributes."},
        {"on_refuse", hook, "Runs for each item that is refused."},
    });
    type.add_results({{"created", "Items created, refused ones too."}, {"refused", "Items dropped on arrival."}});
    return type;
}

void Source::configure(const Setup& setup) {
    Holder::configure(setup);
    read_arrivals(setup);
    if (const Setup limit = setup["limit"]; limit.given()) {
        clock_.set_limit(limit);
    }
    static const Expr none;
    const Expr on_create = setup["on_create"].hook({.item = true});
    on_create_ = on_create ? run().arena().make<Expr>(on_create) : &none;
    when_blocked_ = setup["when_blocked"].choice<WhenBlocked>();
    outlet().overtake = false;
    outlet().drops = when_blocked_ == WhenBlocked::drop;
    if (when_blocked_ == WhenBlocked::pause) {
        want_exits();
    }
}

void Source::read_arrivals(const Setup& setup) {
    if (clock_.read(setup, {"interarrival", "rate", "times", "arrivals"}, "items") == "arrivals") {
        log_ = run().arena().make<ArrivalLog>(setup);
        clock_.set_times(log_->sorted_times());
    }
}

void Source::check(const Setup& setup) {
    Holder::check(setup);
    const Outlet& out = outlet();
    clock_.set_order(out.link_count != 0 ? out.first_link->order : UINT32_MAX - 1);
    may_pause_for_good_ = when_blocked_ == WhenBlocked::pause && out.valves != nullptr;
    const auto takes_all = [&](const Link& link) { return !run().flow().details(link).when && !link.to->may_refuse(); };
    if (setup["when_blocked"].given() || (out.route != Route::random && std::ranges::any_of(out.links(), takes_all))) {
        return;
    }
    for (const Link& link : out.links()) {
        const Holder& next = *link.to;
        if (next.type().traits.buffers && (next.capacity() != unlimited || next.capacity_varies())) {
            setup.error(
                fmt::format("source '{}' must say what becomes of an arrival when '{}' is full", name(), next.name()),
                "add when_blocked: drop (it is lost), backlog (it waits in the source) or pause (arrivals stop)");
            return;
        }
    }
}

void Source::reset() {
    Holder::reset();
    clock_.reset();
}

/// It is quiet only if an arrival is no more than a new item and the next gap.
Holder::Entrance Source::quiet_entrance() const {
    const bool simple = clock_.is_simple() && !*on_create_ && when_blocked_ != WhenBlocked::pause;
    return typeid(*this) == typeid(Source) && simple ? &enter_generally : nullptr;
}

void Source::on_timer(Timer& timer) {
    Run& run = this->run();
    const Tick now = run.now();
    if (is_quiet() && run.items().has_spare() && clock_.tick_if_quick(run, now)) [[likely]] {
        pass_through(run.items().make(now), run, now);
    } else {
        arrive(timer);
    }
}

void Source::arrive(const Timer& timer) {
    if (!clock_.arrives(timer)) {
        return;
    }
    Item& item = create(*on_create_, [this](Item& made) {
        if (log_ != nullptr) [[unlikely]] {
            log_->apply(static_cast<size_t>(clock_.count() - 1), made);
        }
    });
    if (when_blocked_ != WhenBlocked::pause) {
        clock_.wind();
    }
    pass(item);
}

void Source::figures(Figures& figures) {
    Holder::figures(figures);
    figures.add("created", [this] { return entered(); });
    figures.add("refused", [this] { return refused(); });
}

void Source::report(Results& results) {
    Holder::report(results);
    results.add("created", static_cast<double>(entered()));
    results.add("refused", static_cast<double>(refused()));
}

void Source::save(Archive& archive) {
    Holder::save(archive);
    archive("clock", clock_);
}

}  // namespace sluice
