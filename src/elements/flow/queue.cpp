#include "elements/flow/queue.h"

#include <fmt/format.h>
#include <sluice/shortcuts.h>

#include <cmath>

#include "elements/flow/ranking.h"
#include "kernel/blame.h"

namespace sluice {
namespace {

constexpr size_t timeout_port = 1;

}  // namespace

struct Queue::Discipline {
    Duration patience;
    Expr priority;
    Ranking* ranking = nullptr;
    int64_t reneged = 0;
};

ElementType Queue::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Holder::declare();
    type.name = "queue";
    type.help = "Keeps items in line until they can go on.";
    type.traits.buffers = true;
    type.add_properties({
        {"capacity", expression, "The most items that it takes. When it falls, nothing inside is thrown out.", "inf"},
        {"order", choice, "The order among items of one priority.", "fifo", {"fifo", "lifo", "random"}},
        {"priority", expression, "Higher goes first. Evaluated once, as the item enters."},
        {"patience", duration, "How long an item waits before it leaves by port timeout, or is removed."},
        {"overtake", flag, "Lets any item leave when those ahead of it cannot.", "false"},
    });
    type.ports.push_back({"timeout", Direction::output, Carries::items, "Items whose patience is up."});
    type.add_results({{"reneged", "Items whose patience ran out."}});
    return type;
}

void Queue::configure(const Setup& setup) {
    Holder::configure(setup);
    follow_capacity(setup["capacity"]);
    outlet().overtake = setup["overtake"].flag();
    const auto order = setup["order"].choice<QueueOrder>();
    const bool ranked = order != QueueOrder::fifo || setup["priority"].given();
    if (!ranked && !setup["patience"].given()) {
        return;
    }
    discipline_ = run().arena().make<Discipline>();
    setup["patience"].duration(discipline_->patience, {.item = true});
    if (ranked) {
        discipline_->priority = setup["priority"].expression({.item = true});
        discipline_->ranking = run().arena().make<Ranking>(run(), order, setup["order"].stream_key());
        want_exits();
    }
}

void Queue::connect(const Port& from, const Port& to, const Setup& setup) {
    if (from.index < outlet_count()) {
        Holder::connect(from, to, setup);
    } else {
        setup.error(fmt::format("no item can leave by '{}.timeout'", name()), "give the queue a patience");
    }
}

void Queue::reset() {
    Holder::reset();
    if (discipline_ != nullptr) {
        discipline_->reneged = 0;
        if (discipline_->ranking != nullptr) {
            discipline_->ranking->rebuild({});
        }
    }
}

void Queue::on_enter(Item& item) {
    if (discipline_ != nullptr) {
        enter_with_discipline(item);
    } else {
        pass(item);
    }
}

Holder::Entrance Queue::quiet_entrance() const {
    const Entrance enter = [](Holder& self, Item& item, Run& run, Tick now) {
        static_cast<Queue&>(self).pass_through(item, run, now);
    };
    // Between two queues the long way counts the moves, so that a loop of them cannot go on for ever.
    const bool simple = discipline_ == nullptr && capacity() > 1 && !capacity_varies() && leaves_freely() &&
                        !first_receiver().type().traits.buffers;
    return typeid(*this) == typeid(Queue) && simple ? enter : nullptr;
}

void Queue::enter_with_discipline(Item& item) {
    Discipline& discipline = *discipline_;
    const double priority = discipline.priority ? run_script(*this, discipline.priority, &item) : 0;
    if (std::isnan(priority)) {
        on_behalf_of(*this, [] { throw RunError("'priority' is not a number"); });
    }
    const Tick patience = discipline.patience ? discipline.patience(now(), &item) : never;
    if (patience != never) {
        start_item_timer(item, patience, Phase::patience);
    }
    Item* place = discipline.ranking != nullptr ? discipline.ranking->add(item, priority) : outlet().ready.last();
    if (outlet().ready.empty()) {
        pass(item);
    } else {
        offer_after(place, item, outlet());
    }
}

void Queue::on_exit(Item& item) { discipline_->ranking->remove(item); }

Rank Queue::on_claim(Item& item) {
    return discipline_ != nullptr && discipline_->ranking != nullptr ? discipline_->ranking->take(item) : Rank();
}

void Queue::on_timer(Timer& timer) {
    auto& item = static_cast<Item&>(timer);
    if (item.list == Item::held && !recall(item)) {
        return;  // A vehicle is already on its way for it.
    }
    withdraw(item);
    if (discipline_->ranking != nullptr) {
        discipline_->ranking->remove(item);
    }
    ++discipline_->reneged;
    changed();
    run().trace(*this, Moment::reneged, item);
    if (Outlet& timeout = outlet(timeout_port); timeout.link_count != 0) {
        offer(item, timeout);
    } else {
        end_item(item, &timeout);
    }
}

bool Queue::may_free_place() {
    if (Holder::may_free_place()) {
        return true;
    }
    if (discipline_ == nullptr || !discipline_->patience) {
        return false;
    }
    for (const Item& item : outlet().ready) {
        if (item.pending()) {
            return true;
        }
    }
    return false;
}

int64_t Queue::reneged() const { return discipline_ != nullptr ? discipline_->reneged : 0; }

void Queue::figures(Figures& figures) {
    Holder::figures(figures);
    figures.add("reneged", [this] { return reneged(); });
}

void Queue::clear_statistics() {
    Holder::clear_statistics();
    if (discipline_ != nullptr) {
        discipline_->reneged = 0;
    }
}

void Queue::report(Results& results) {
    Holder::report(results);
    results.add("reneged", static_cast<double>(reneged()));
}

void Queue::save(Archive& archive) {
    Holder::save(archive);
    if (archive.loading() && (discipline_ == nullptr || !discipline_->patience)) {
        each_item(
            [&](const Item& item) { archive.require(!item.pending(), "an item has a timer that it cannot have"); });
    }
    if (discipline_ != nullptr) {
        archive.counter("reneged", discipline_->reneged);
        if (archive.loading() && discipline_->ranking != nullptr) {
            discipline_->ranking->rebuild(outlet().ready);
        }
    }
}

}  // namespace sluice
