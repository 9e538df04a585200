// Paths that movers keep to.
#pragma once

#include <unordered_map>

#include "elements/space/body.h"
#include "elements/space/trip.h"

namespace sluice {

class Mover;

class PathNetwork final : public Element, public Spatial {
public:
    static ElementType declare();

    [[nodiscard]] int32_t nearest_node(Vec point) const;
    /// The same for an element, worked out once if it cannot move.
    int32_t nearest_node(Body& body);
    [[nodiscard]] Vec point_of(int32_t node) const { return nodes_[node].point; }
    /// Infinite if there is no way.
    double distance(int32_t from, int32_t to) { return ways_to(to)[from].distance; }
    /// Adds the nodes after `from` on the shortest way to `to`. Fails the run if there is none.
    void add_way(int32_t from, int32_t to, double speed, std::vector<Waypoint>& route);

    /// Whether these numbers, each of which may be -1, are its own.
    [[nodiscard]] bool has(int32_t edge, int32_t node, int32_t zone) const {
        return edge < std::ssize(edges_) && node < std::ssize(nodes_) && zone < std::ssize(zones_);
    }

    // Traffic. A step is an edge and the node at its end; either may be -1.

    [[nodiscard]] bool is_limited(const Waypoint& step) const {
        return zone_of_edge(step.edge) >= 0 || zone_of_node(step.node) >= 0;
    }
    /// Takes a place in both, or else puts the mover in line and gives false. Its driver is told when its turn comes.
    bool claim(Mover& mover, int32_t edge, int32_t node);
    void leave_line(Mover& mover);
    void free_edge(Mover& mover, int32_t edge) { free_zone(mover, zone_of_edge(edge)); }
    void free_node(Mover& mover, int32_t node) { free_zone(mover, zone_of_node(node)); }
    /// Fails the run if `mover`, which has come to a stand, waits for others that can never move.
    void check_gridlock(Mover& mover) const;

    void configure(const Setup& setup) override;
    void check(const Setup& setup) override;
    void reset() override;
    void save(Archive& archive) override;
    void describe(Look& look) const override;

private:
    struct PathNode {
        std::string_view name;
        Vec point;
        int32_t zone = -1;
        std::vector<int32_t> edges_in;
    };
    /// A two-way edge is two of these, which share a zone.
    struct Edge {
        int32_t from;
        int32_t to;
        double limit;
        int32_t zone;
        bool two_way;
        double length = 0;
    };
    struct Zone {
        std::string name;
        size_t capacity;
        std::vector<Mover*> holders;
        std::vector<Mover*> line;
    };
    struct Way {
        double distance;
        int32_t edge;
    };
    using Names = std::unordered_map<std::string_view, int32_t>;

    void read_edges(const Setup& entry, const Names& names);
    int32_t add_zone(std::string name, const Setup& capacity);
    const std::vector<Way>& ways_to(int32_t node);
    [[nodiscard]] int32_t zone_of_edge(int32_t edge) const { return edge < 0 ? -1 : edges_[edge].zone; }
    [[nodiscard]] int32_t zone_of_node(int32_t node) const { return node < 0 ? -1 : nodes_[node].zone; }
    [[nodiscard]] bool is_full(int32_t zone) const {
        return zone >= 0 && zones_[zone].holders.size() >= zones_[zone].capacity;
    }
    bool take_wanted(Mover& mover);
    void free_zone(Mover& mover, int32_t zone);

    std::vector<PathNode> nodes_;
    std::vector<Edge> edges_;
    std::vector<Zone> zones_;
    // Worked out when first needed.
    std::vector<std::vector<Way>> ways_;  // By destination, then by start.
    size_t ways_kept_ = 0;
    std::vector<int32_t> node_of_element_;
};

}  // namespace sluice
