// Placing a network in columns, so that it reads in the direction of flow.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace sluice::html {

/// Sugiyama's method: links that close a loop are turned round, and one that spans columns gets a cell in each.
struct FlowLayout {
    struct Cell {
        size_t column = 0;
        double y = 0;  ///< From the middle of its column, in heights of a node.
    };
    struct Route {
        std::vector<size_t> cells;  ///< From left to right.
        bool reversed = false;
    };

    /// `links` join different nodes.
    FlowLayout(size_t nodes, const std::vector<std::pair<size_t, size_t>>& links);

    std::vector<Cell> cells;  ///< The nodes, and then the cells that only carry a link.
    std::vector<Route> routes;
    std::vector<double> column_heights;
};

}  // namespace sluice::html
