#include "elements/space/errand.h"

#include <fmt/core.h>
#include <sluice/holder.h>

#include <algorithm>

#include "elements/space/body.h"
#include "elements/space/transport.h"

namespace sluice {
namespace {

/// A link is saved as its receiver and its place in `connect`.
void save_link(Archive& archive, Link*& link) {
    Holder* receiver = link != nullptr ? link->to : nullptr;
    uint32_t order = link != nullptr ? link->order : 0;
    archive("receiver", receiver);
    archive("connection", order);
    if (archive.loading() && receiver != nullptr) {
        const std::span<Link* const> inputs = receiver->run().flow().inputs(*receiver);
        const auto found = std::ranges::find(inputs, order, &Link::order);
        archive.require(found != inputs.end(), "an item goes by a connection that the model lacks");
        link = *found;
    }
}

bool is_sound(const Task& task, Element* crew) {
    using enum Task::Kind;
    const bool has_element = task.element != nullptr;
    switch (task.kind) {
        case load:
        case unload: return has_element && task.element->type().traits.holds_items;
        case pick_offset:
        case place_offset: return has_element;
        case call: return has_element && task.value_count <= TaskSequence::most_values;
        case attend: return crew != nullptr && own_fleet(*crew) != nullptr;
        default: return task.kind < attend && task.amount >= 0;
    }
}

}  // namespace

TaskSequence& TaskSequence::load(Holder& from, uint64_t item) { return add(Task::Kind::load, &from, item); }

TaskSequence& TaskSequence::unload(Holder& to, uint64_t item) { return add(Task::Kind::unload, &to, item); }

TaskSequence& TaskSequence::call(Element& to, std::span<const double> values) {
    if (values.size() > most_values) {
        throw RunError(fmt::format("a call carries at most {} values", most_values));
    }
    std::array<double, most_values> kept{};
    std::ranges::copy(values, kept.begin());
    return add({.kind = Task::Kind::call,
                .value_count = static_cast<uint8_t>(values.size()),
                .element = &to,
                .point = {kept[0], kept[1], kept[2]}});
}

bool Errand::outranks(const Errand& other) const {
    if (rank.priority != other.rank.priority) {
        return rank.priority > other.rank.priority;
    }
    return rank.tie != other.rank.tie ? rank.tie > other.rank.tie : rank.tie != 0 && item->id > other.item->id;
}

int32_t Errand::peak_load() const {
    int32_t load = 0;
    int32_t peak = 0;
    for (const Task& each : std::span(tasks).subspan(next)) {
        load +=
            static_cast<int32_t>(each.kind == Task::Kind::load) - static_cast<int32_t>(each.kind == Task::Kind::unload);
        peak = std::max(peak, load);
    }
    return peak;
}

void Errand::carry(Link& its_link, Item& its_item) {
    using enum Task::Kind;
    item = &its_item;
    link = &its_link;
    Holder* sender = link->from->owner;
    tasks.resize(6);
    tasks[0] = {travel, 0, sender, nullptr, nullptr, 0, {}};
    tasks[1] = {pick_offset, 0, sender, item, link, 0, {}};
    tasks[2] = {load, 0, sender, item, link, 0, {}};
    tasks[3] = {travel, 0, link->to, nullptr, nullptr, 0, {}};
    tasks[4] = {place_offset, 0, link->to, item, link, 0, {}};
    tasks[5] = {unload, 0, link->to, item, link, 0, {}};
}

void Errand::take_along(const Errand& other) {
    const std::span<const Task> more = other.tasks;
    const auto same_stop = std::find_if(tasks.rbegin(), tasks.rend(), [&](const Task& each) {
        return each.kind == Task::Kind::unload && each.element == other.link->to;
    });
    const bool new_stop = same_stop == tasks.rend();
    tasks.insert(new_stop ? tasks.end() : same_stop.base(), more.begin() + (new_stop ? 3 : 4), more.end());
    insert(more.subspan(1, 2));
}

void Errand::insert(std::span<const Task> more) {
    // What is done goes, so that a sequence which keeps extending itself does not grow.
    tasks.erase(tasks.begin(), tasks.begin() + static_cast<ptrdiff_t>(std::exchange(next, 0)));
    tasks.insert(tasks.begin(), more.begin(), more.end());
}

void Errand::save(Archive& archive) {
    archive("crew", crew);
    // A task that is done may name an item that is gone.
    std::vector<Task> left(tasks.begin() + static_cast<ptrdiff_t>(std::min(next, tasks.size())), tasks.end());
    archive.sequence("tasks", left, [&](Task& each) {
        archive("kind", each.kind);
        archive("value_count", each.value_count);
        archive("element", each.element);
        archive("item", each.item);
        save_link(archive, each.link);
        archive("amount", each.amount);
        save_point(archive, "point", each.point);
        archive.require(is_sound(each, crew), "a mover has an impossible task");
    });
    if (archive.loading()) {
        tasks = std::move(left);
    }
    archive("priority", priority);
    archive("number", number);
    archive("preempts", preempts);
    archive("resumes", resumes);
    archive.counter("loaded", loaded);
    archive("room", room);
    archive("item", item);
    save_link(archive, link);
    archive("ranked", rank.ranked);
    archive("rank", rank.priority);
    archive("tie", rank.tie);
    archive("claim", claim);
    archive.require(item == nullptr || (link != nullptr && tasks.size() == 6), "an item awaits a mover in vain");
}

}  // namespace sluice
