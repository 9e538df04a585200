#include "report/html/flow_layout.h"

#include <algorithm>

namespace sluice::html {
namespace {

using Links = std::vector<std::pair<size_t, size_t>>;

/// Each node's place in the reverse of the order in which a depth-first walk from the sources leaves them. A link to
/// an earlier place closes a loop.
std::vector<size_t> places_in_flow(size_t nodes, const Links& links) {
    std::vector<size_t> places(nodes);
    std::vector<bool> seen(nodes);
    size_t next = nodes;
    const auto visit = [&](const auto& self, size_t node) -> void {
        if (seen[node]) return;
        seen[node] = true;
        for (const auto& [from, to] : links) {
            if (from == node) self(self, to);
        }
        places[node] = --next;
    };
    for (const bool sources_only : {true, false}) {
        for (size_t node = 0; node < nodes; ++node) {
            const bool fed = std::ranges::find(links, node, &Links::value_type::second) != links.end();
            if (!sources_only || !fed) visit(visit, node);
        }
    }
    return places;
}

/// Orders each column by the mean height of its neighbours on one side, sweeping to and fro.
void untangle(FlowLayout& layout, size_t nodes) {
    std::vector<std::vector<size_t>> columns(layout.column_heights.size());
    for (size_t cell = 0; cell < layout.cells.size(); ++cell) columns[layout.cells[cell].column].push_back(cell);
    std::vector<std::vector<size_t>> before(layout.cells.size());
    std::vector<std::vector<size_t>> after(layout.cells.size());
    for (const FlowLayout::Route& route : layout.routes) {
        for (size_t i = 1; i < route.cells.size(); ++i) {
            before[route.cells[i]].push_back(route.cells[i - 1]);
            after[route.cells[i - 1]].push_back(route.cells[i]);
        }
    }
    const auto height = [&](size_t cell) { return cell < nodes ? 1.0 : 0.4; };
    for (int sweep = 0; sweep < 5; ++sweep) {
        for (size_t step = 0; step < columns.size(); ++step) {
            const size_t column = sweep % 2 == 0 ? step : columns.size() - 1 - step;
            std::ranges::stable_sort(columns[column], {}, [&](size_t cell) {
                const std::vector<size_t>& others = (sweep % 2 == 0 ? before : after)[cell];
                double sum = 0;
                for (const size_t other : others) sum += layout.cells[other].y;
                return others.empty() ? layout.cells[cell].y : sum / static_cast<double>(others.size());
            });
            double& total = layout.column_heights[column] = 0;
            for (const size_t cell : columns[column]) total += height(cell);
            double top = -total / 2;
            for (const size_t cell : columns[column]) {
                layout.cells[cell].y = top + height(cell) / 2;
                top += height(cell);
            }
        }
    }
}

}  // namespace

FlowLayout::FlowLayout(size_t nodes, const Links& links) : cells(nodes) {
    const std::vector<size_t> places = places_in_flow(nodes, links);
    for (const auto& [from, to] : links) {
        const bool reversed = places[from] > places[to];
        routes.push_back({{reversed ? to : from, reversed ? from : to}, reversed});
    }
    for (size_t place = 0; place < nodes; ++place) {
        for (const Route& route : routes) {
            size_t& column = cells[route.cells[1]].column;
            if (places[route.cells[0]] == place) column = std::max(column, cells[route.cells[0]].column + 1);
        }
    }
    for (Route& route : routes) {
        const size_t last = cells[route.cells.back()].column;
        for (size_t column = cells[route.cells[0]].column + 1; column < last; ++column) {
            route.cells.insert(route.cells.end() - 1, cells.size());
            cells.push_back({column});
        }
    }
    column_heights.resize(std::ranges::max(cells, {}, &Cell::column).column + 1);
    untangle(*this, nodes);
}

}  // namespace sluice::html
