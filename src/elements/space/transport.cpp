#include "elements/space/transport.h"

#include <fmt/core.h>

#include <algorithm>

#include "elements/space/mover.h"
#include "elements/space/standstill.h"
#include "kernel/blame.h"

namespace sluice {
namespace {

/// Turns the items of one `by` connection into errands.
class Haulier final : public Carrier {
public:
    Haulier(Transport& transport, Fleet& fleet, const Expr& priority, bool preempts)
        : transport_(transport), fleet_(fleet), priority_(priority), preempts_(preempts) {}
    virtual ~Haulier() = default;

    void carry(Link& link, Item& item, const Rank& rank) override {
        const Holder& sender = *link.from->owner;
        on_behalf_of(sender, [&] {
            Errand& errand = transport_.new_errand();
            errand.carry(link, item);
            errand.rank = rank;
            errand.preempts = preempts_;
            errand.priority = priority_ ? priority_({sender.now(), &item}) : 0;
            if (std::isnan(errand.priority)) {
                throw RunError("a connection's 'priority' is not a number");
            }
            fleet_.submit(errand);
        });
    }

    bool recall(Item& item) override {
        const auto found = std::ranges::find(fleet_.line(), &item, &Errand::item);
        if (found == fleet_.line().end()) {
            return false;
        }
        Errand& errand = **found;
        fleet_.remove(errand);
        errand.link->to->reserve(*errand.link, -1);
        transport_.end(errand);
        return true;
    }

private:
    Transport& transport_;
    Fleet& fleet_;
    Expr priority_;
    bool preempts_;
};

}  // namespace

Carrier* read_carrier(const Setup& connection) {
    const Setup by = connection["by"];
    if (!by.given()) {
        for (const std::string_view key : {"priority", "preempt"}) {
            if (connection[key].given()) {
                connection[key].error(fmt::format("a connection's '{}' is for the mover that carries its items", key),
                                      "add `by`, or remove it");
            }
        }
        return nullptr;
    }
    const std::vector<Element*> elements = by.elements();
    if (auto* own = elements.size() == 1 ? dynamic_cast<Carrier*>(elements[0]) : nullptr) {
        return own;
    }
    auto& transport = connection.run().service<Transport>();
    Fleet* fleet = elements.empty() ? nullptr : transport.fleet_of(elements);
    if (fleet == nullptr) {
        if (!elements.empty()) {
            by.error("'by' names something that carries nothing", "name a mover, several movers or one dispatcher");
        }
        return nullptr;
    }
    const bool preempts = connection["preempt"].flag();
    transport.may_preempt |= preempts;
    return connection.run().arena().make<Haulier>(transport, *fleet, connection["priority"].expression({.item = true}),
                                                  preempts);
}

Fleet* own_fleet(Element& element) {
    auto* crew = dynamic_cast<Crew*>(&element);
    return crew != nullptr ? &crew->fleet() : nullptr;
}

void dispatch(Element& to, const TaskSequence& sequence) {
    Fleet* fleet = own_fleet(to);
    if (fleet == nullptr) {
        throw RunError(fmt::format("the {} '{}' cannot be given tasks", to.type().name, to.name()),
                       "name a mover or a dispatcher");
    }
    fleet->submit(to.run().service<Transport>().new_errand(sequence));
}

void add_subtasks(Element& mover, const TaskSequence& subtasks) {
    auto* found = dynamic_cast<Mover*>(&mover);
    if (found == nullptr || found->errand() == nullptr) {
        throw RunError(fmt::format("'{}' is not a mover with a task sequence under way", mover.name()),
                       "add subtasks in the on_message that a call() runs, to msg.sender; else use dispatch()");
    }
    found->add_subtasks(subtasks.tasks);
}

Fleet* Transport::fleet_of(const std::vector<Element*>& elements) {
    if (elements.size() == 1) {
        return own_fleet(*elements[0]);
    }
    std::vector<uint32_t> key;
    for (Element* element : elements) {
        if (dynamic_cast<Mover*>(element) == nullptr) {
            return nullptr;
        }
        key.push_back(element->index());
    }
    Fleet*& fleet = arrays_[key];
    if (fleet == nullptr && !elements.empty()) {
        fleet = &add_fleet();
        for (Element* element : elements) {
            fleet->add(static_cast<Mover&>(*element));
        }
    }
    return fleet;
}

Errand& Transport::new_errand() {
    if (spare_.empty()) {
        // Each takes the memory of several items, so a high limit on those is shared out.
        const size_t items = run_.settings().max_items;
        if (const size_t most = std::max(items / 5, std::min<size_t>(items, 1'000'000)); errands_.size() > most) {
            throw RunError(fmt::format("more than {} task sequences wait at once", most),
                           "they are given out faster than they are done: add movers, or raise run.max_items");
        }
        spare_.push_back(&errands_.emplace_back());
    }
    Errand& errand = *spare_.back();
    spare_.pop_back();
    errand = {.tasks = std::move(errand.tasks), .number = ++asked_, .rank = {}};
    return errand;
}

Errand& Transport::new_errand(const TaskSequence& sequence) {
    if (std::isnan(sequence.priority)) {
        throw RunError("a task sequence's priority is not a number");
    }
    Errand& errand = new_errand();
    errand.tasks = sequence.tasks;
    errand.priority = sequence.priority;
    errand.preempts = sequence.preempts;
    errand.resumes = sequence.resumes;
    may_preempt |= sequence.preempts;
    return errand;
}

void Transport::save_errand(Archive& archive, Errand*& errand) {
    if (archive.loading()) {
        const int64_t asked = asked_;
        errand = &new_errand();
        errand->tasks.clear();
        asked_ = asked;
    }
    errand->save(archive);
    may_preempt |= errand->preempts;
}

[[gnu::noinline]] void Transport::ValveWatch::await(Mover& mover, const Expr& valve, Item& item) {
    if (std::ranges::find(waiting, &mover) == waiting.end()) {
        waiting.push_back(&mover);
    }
    arm(valve, {run().now(), &item}, Change::turns_true);
}

void Transport::ValveWatch::refresh() {
    forget_clock();
    std::ranges::for_each(waiting, &Mover::wake);
    waiting.clear();
}

[[gnu::noinline]] void Transport::fail_if_stuck(Mover& mover) {
    if (mover.blocked_at() != nullptr) {
        check_standstill(mover, fleets_);
    }
}

void Transport::check_deadlock() {
    for (const Fleet& fleet : fleets_) {
        if (!fleet.line().empty()) {
            fail_if_stuck(*fleet.members().front());
        }
    }
}

void Transport::check(Diagnostics& /*diagnostics*/) {
    for (const Holder* holder : run_.flow().holders()) {
        for (const Direction direction : {Direction::input, Direction::output}) {
            if (const Expr* valve = holder->valve(direction)) {
                valves_.follow(*valve);
            }
        }
    }
}

void Transport::reset() {
    std::ranges::for_each(fleets_, &Fleet::reset);
    valves_.waiting.clear();
    spare_.clear();
    for (Errand& errand : errands_) {
        spare_.push_back(&errand);
    }
    asked_ = 0;
}

void Transport::save(Archive& archive) {
    archive.counter("asked", asked_);
    size_t index = 0;
    for (Fleet& fleet : fleets_) {
        archive.enter("fleet", index++);
        fleet.save(archive);
        archive.leave();
    }
}

}  // namespace sluice
