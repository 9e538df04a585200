// Task sequences: what a mover is told to do.
#pragma once

#include <sluice/geometry.h>
#include <sluice/ticks.h>

#include <cstdint>
#include <span>
#include <vector>

namespace sluice {

class Element;
class Holder;
struct Item;
struct Link;

/// One step. `TaskSequence` makes them.
struct Task {
    enum class Kind : uint8_t {
        travel,     ///< To `element`, or else to `point`, along the mover's network if it has one.
        travel_by,  ///< By `point`, in a straight line.
        shift,      ///< To `point`, in a straight line.
        pick_offset,
        place_offset,
        load,
        unload,
        delay,
        work,
        call,
        attend,  ///< Works until the element that needs it lets it go.
    };

    Kind kind = Kind::delay;
    uint8_t value_count = 0;  ///< A call keeps its values in `point`.
    Element* element = nullptr;
    Item* item = nullptr;  ///< Set once nothing else can take the item away.
    Link* link = nullptr;  ///< The connection that the item goes by, if any.
    int64_t amount = 0;    ///< A duration, or the id of an item.
    Vec point;
};

/// Built by chaining: `TaskSequence().travel(rack).load(rack).travel(dock).unload(dock)`. An `item` is an item's id; 0
/// stands for the first that is ready, or the one that was loaded first.
class TaskSequence {
public:
    static constexpr size_t most_values = 3;

    TaskSequence& travel(Element& to) { return add({.kind = Task::Kind::travel, .element = &to, .point = {}}); }
    TaskSequence& travel(Vec to) { return add({.kind = Task::Kind::travel, .point = to}); }
    TaskSequence& travel_by(Vec offset) { return add({.kind = Task::Kind::travel_by, .point = offset}); }
    TaskSequence& pick_offset(Element& at, uint64_t item = 0) { return add(Task::Kind::pick_offset, &at, item); }
    TaskSequence& place_offset(Element& at, uint64_t item = 0) { return add(Task::Kind::place_offset, &at, item); }
    TaskSequence& load(Holder& from, uint64_t item = 0);
    TaskSequence& unload(Holder& to, uint64_t item = 0);
    TaskSequence& delay(Tick time) { return add(Task::Kind::delay, nullptr, time); }
    /// Travels to `station` and works there.
    TaskSequence& work(Element& station, Tick time) { return travel(station).add(Task::Kind::work, &station, time); }
    /// Sends `to` a message from the mover. Its handler may decide what comes next with `add_subtasks`.
    TaskSequence& call(Element& to, std::span<const double> values = {});

    std::vector<Task> tasks;
    double priority = 0;    ///< Higher goes first.
    bool preempts = false;  ///< It interrupts a sequence of lower priority.
    bool resumes = true;    ///< If not, an interruption ends it, unless items that it loaded are on board.

private:
    TaskSequence& add(const Task& task) {
        tasks.push_back(task);
        return *this;
    }
    TaskSequence& add(Task::Kind kind, Element* element, uint64_t amount) {
        return add({.kind = kind, .element = element, .amount = static_cast<int64_t>(amount), .point = {}});
    }
};

/// Gives the sequence to a mover or a dispatcher. It starts once the script or event under way is done.
void dispatch(Element& to, const TaskSequence& sequence);
/// Puts these tasks next in the sequence that `mover` is carrying out.
void add_subtasks(Element& mover, const TaskSequence& subtasks);

}  // namespace sluice
