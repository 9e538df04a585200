#include "kernel/levels.h"

#include <sluice/random.h>

#include <gtest/gtest.h>

#include <bitset>
#include <numeric>

namespace sluice {
namespace {

constexpr uint32_t node_count = 12;

std::vector<std::bitset<node_count>> reach_of(const Graph& graph) {
    std::vector<std::bitset<node_count>> reach(node_count);
    for (uint32_t round = 0; round < node_count; ++round) {
        for (uint32_t node = 0; node < node_count; ++node) {
            for (uint32_t edge = graph.starts[node]; edge < graph.starts[node + 1]; ++edge) {
                reach[node].set(graph.targets[edge]) |= reach[graph.targets[edge]];
            }
        }
    }
    return reach;
}

TEST(Levels, LoopsAndLevelsAgreeWithReachability) {
    for (uint64_t seed = 0; seed < 300; ++seed) {
        Stream stream;
        stream.seed(seed, 1, 1);
        Graph graph{{0}, {}};
        for (uint32_t node = 0; node < node_count; ++node) {
            for (uint64_t edges = stream.below(3); edges > 0; --edges) {
                graph.targets.push_back(static_cast<uint32_t>(stream.below(node_count)));
            }
            graph.starts.push_back(static_cast<uint32_t>(graph.targets.size()));
        }
        std::vector<uint32_t> roots(node_count);
        std::iota(roots.begin(), roots.end(), 0);
        const Levels levels = find_levels(graph, roots);
        const auto reach = reach_of(graph);
        for (uint32_t pair = 0; pair < node_count * node_count; ++pair) {
            const uint32_t a = pair / node_count;
            const uint32_t b = pair % node_count;
            EXPECT_EQ(levels.loop[a] != 0 && levels.loop[a] == levels.loop[b], reach[a][b] && reach[b][a]) << seed;
            if (reach[a][b] && !reach[b][a]) {
                EXPECT_GT(levels.level[a], std::max(levels.level[b], levels.loop_level[levels.loop[b]])) << seed;
            }
        }
    }
}

}  // namespace
}  // namespace sluice
