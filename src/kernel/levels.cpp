#include "kernel/levels.h"

#include <algorithm>
#include <span>

namespace sluice {
namespace {

/// Tarjan's search for strongly connected parts, with its own stack, since a line may be a million elements long.
/// It finishes each part after all those below it, which is the order that levels need.
class LevelFinder {
public:
    explicit LevelFinder(const Graph& graph)
        : graph_(graph),
          nodes_(graph.starts.size() - 1),
          above_(nodes_.size()),
          levels_{std::vector<uint32_t>(nodes_.size()), std::vector<uint32_t>(nodes_.size()), {0}} {}

    void search(uint32_t root) {
        if (nodes_[root].found == 0) {
            enter(root);
        }
        while (!path_.empty()) {
            const uint32_t node = path_.back();
            Visit& visit = nodes_[node];
            if (visit.edge == graph_.starts[node + 1]) {
                leave(node);
            } else if (const uint32_t next = graph_.targets[visit.edge]; nodes_[next].found == 0) {
                enter(next);
            } else {
                visit.lowest = nodes_[next].placed ? visit.lowest : std::min(visit.lowest, nodes_[next].lowest);
                ++visit.edge;
            }
        }
    }

    Levels take() { return std::move(levels_); }

private:
    struct Visit {
        uint32_t found = 0;
        uint32_t lowest = 0;
        uint32_t edge = 0;
        uint32_t finished_before = 0;
        bool placed = false;
    };

    void enter(uint32_t node) {
        ++count_;
        nodes_[node] = {count_, count_, graph_.starts[node], static_cast<uint32_t>(finished_.size())};
        path_.push_back(node);
    }

    void leave(uint32_t node) {
        path_.pop_back();
        finished_.push_back(node);
        if (nodes_[node].lowest == nodes_[node].found) {
            place(std::span(finished_).subspan(nodes_[node].finished_before));
            finished_.resize(nodes_[node].finished_before);
        }
    }

    /// `members` are in the order of finishing, so an edge to one that is not placed yet closes a loop.
    void place(std::span<const uint32_t> members) {
        uint32_t floor = 0;  // Every member leads to all that any of them does.
        for (const uint32_t node : members) {
            for (uint32_t edge = graph_.starts[node]; edge != graph_.starts[node + 1]; ++edge) {
                floor = std::max(floor, above_[graph_.targets[edge]]);
            }
        }
        uint32_t top = 0;
        bool is_loop = false;
        for (const uint32_t node : members) {
            uint32_t level = floor;
            for (uint32_t edge = graph_.starts[node]; edge != graph_.starts[node + 1]; ++edge) {
                const uint32_t next = graph_.targets[edge];
                is_loop = is_loop || !nodes_[next].placed;
                level = std::max(level, above_[next]);
            }
            levels_.level[node] = level;
            above_[node] = level + 1;
            nodes_[node].placed = true;
            top = std::max(top, level);
        }
        if (is_loop) {
            for (const uint32_t node : members) {
                levels_.loop[node] = static_cast<uint32_t>(levels_.loop_level.size());
                above_[node] = top + 2;
            }
            levels_.loop_level.push_back(top + 1);
        }
    }

    const Graph& graph_;
    std::vector<Visit> nodes_;
    std::vector<uint32_t> above_;  // The lowest level of a node that leads to this one.
    Levels levels_;
    std::vector<uint32_t> path_;
    std::vector<uint32_t> finished_;
    uint32_t count_ = 0;
};

}  // namespace

Levels find_levels(const Graph& graph, const std::vector<uint32_t>& roots) {
    LevelFinder finder(graph);
    for (const uint32_t root : roots) {
        finder.search(root);
    }
    return finder.take();
}

}  // namespace sluice
