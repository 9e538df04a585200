// The poll order of a network, loops included.
#pragma once

#include <cstdint>
#include <vector>

namespace sluice {

/// A directed graph. The edges of node `n` are `targets[starts[n]]` up to `targets[starts[n + 1]]`.
struct Graph {
    std::vector<uint32_t> starts;
    std::vector<uint32_t> targets;
};

struct Levels {
    /// A node stands above all that it leads to, except along the edges that close a loop.
    std::vector<uint32_t> level;
    /// Nodes that can reach one another share a number from 1; the others have 0.
    std::vector<uint32_t> loop;
    /// By loop: a level above its members and below all that leads into it.
    std::vector<uint32_t> loop_level;
};

/// The edges that close a loop are those that lead back in a search from `roots`, which must reach every node.
Levels find_levels(const Graph& graph, const std::vector<uint32_t>& roots);

}  // namespace sluice
