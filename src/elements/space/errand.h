// A task sequence that has been given out.
#pragma once

#include <sluice/flow.h>
#include <sluice/tasks.h>

namespace sluice {

class Archive;

struct Errand {
    std::vector<Task> tasks;
    size_t next = 0;
    double priority = 0;
    int64_t number = 0;  ///< Counts up in the order of asking.
    bool preempts = false;
    bool resumes = true;
    int32_t loaded = 0;  ///< Its items that are on board.
    int32_t room = 0;    ///< The mover's capacity at the start, which holds if a shift ends meanwhile.

    // For a `by` connection.
    Item* item = nullptr;  ///< Only while it waits for a mover.
    Link* link = nullptr;
    Rank rank;

    // For `needs`: the mover or dispatcher that was named, and the claim's index.
    Element* crew = nullptr;
    uint32_t claim = 0;

    [[nodiscard]] bool done() const { return next >= tasks.size(); }
    Task& task() { return tasks[next]; }
    [[nodiscard]] bool is_ahead_of(const Errand& other) const {
        return priority != other.priority ? priority > other.priority : number < other.number;
    }
    /// Whether the task after this one is an offset at the same element.
    [[nodiscard]] bool goes_on_to_offset() const {
        return next + 1 < tasks.size() && tasks[next + 1].element == tasks[next].element &&
               (tasks[next + 1].kind == Task::Kind::pick_offset || tasks[next + 1].kind == Task::Kind::place_offset);
    }
    /// Whether its item stood before the other's in their sender's line.
    [[nodiscard]] bool outranks(const Errand& other) const;
    /// The most that its remaining tasks add to the load.
    [[nodiscard]] int32_t peak_load() const;

    /// Makes it the sequence that carries `its_item` along `its_link`.
    void carry(Link& its_link, Item& its_item);
    /// Adds the item of `other`, which waits where the mover is: to be loaded next, and unloaded with those that go
    /// to the same place, or else last.
    void take_along(const Errand& other);
    /// Puts `more` next.
    void insert(std::span<const Task> more);
    void save(Archive& archive);
};

}  // namespace sluice
