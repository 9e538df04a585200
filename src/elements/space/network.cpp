// Reading a network, and finding ways through it.
#include "elements/space/network.h"

#include <fmt/core.h>

#include <algorithm>
#include <queue>

#include "base/text.h"
#include "elements/space/space_editors.h"

namespace sluice {
namespace {

constexpr double no_way = std::numeric_limits<double>::infinity();

const std::vector<PropertySpec>& path_node_fields() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> fields{
        {.name = "position", .kind = any, .help = "[x, y] or [x, y, z].", .required = true, .unit = "m"},
        {.name = "capacity", .kind = number, .help = "The most movers at it or heading for it.", .min = 1},
    };
    return fields;
}

const std::vector<PropertySpec>& path_edge_fields() {
    using enum PropertySpec::Kind;
    static const std::vector<PropertySpec> fields{
        {.name = "path", .kind = text, .help = "Nodes joined by -> or <->.", .required = true},
        {.name = "speed", .kind = number, .help = "The speed limit."},
        {.name = "capacity", .kind = number, .help = "The most movers on each of its edges, both ways.", .min = 1},
    };
    return fields;
}

}  // namespace

ElementType PathNetwork::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Element::declare();
    type.name = "network";
    type.family = "space";
    type.help = "Paths for movers: nodes, and edges between them. Movers take the shortest way.";
    type.editor = &network_editor();
    type.add_properties({
        {.name = "nodes",
         .kind = map,
         .help = "Each name gives [x, y] or [x, y, z], or {position, capacity} to limit the movers there.",
         .required = true},
        {.name = "edges",
         .kind = list,
         .help = "Each is `a -> b -> c` (one way), `a <-> b` (both ways), or {path, speed, capacity}.",
         .required = true},
    });
    return type;
}

void PathNetwork::configure(const Setup& setup) {
    Element::configure(setup);
    Names names;
    for (const Setup& entry : setup["nodes"].entries()) {
        PathNode node{entry.key(), {}, -1, {}};
        if (entry.node()->is_map()) {
            const Setup fields = entry.with_fields(path_node_fields());
            node.point = read_point(fields["position"]);
            node.zone = add_zone(fmt::format("node {}", node.name), fields["capacity"]);
        } else {
            node.point = read_point(entry);
        }
        names.emplace(node.name, static_cast<int32_t>(nodes_.size()));
        nodes_.push_back(std::move(node));
    }
    if (nodes_.empty() && setup["nodes"].given()) {
        setup["nodes"].error("a network needs at least one node", "write nodes: {a: [0, 0], b: [10, 0]}");
    }
    for (const Setup& entry : setup["edges"].items()) {
        read_edges(entry, names);
    }
    ways_.resize(nodes_.size());
}

int32_t PathNetwork::add_zone(std::string name, const Setup& capacity) {
    const double places = capacity.number(no_way);
    if (places != std::floor(places)) {
        capacity.error("'capacity' must be a whole number");
    }
    if (places > 1e9) {
        return -1;
    }
    zones_.push_back({std::move(name), static_cast<size_t>(places), {}, {}});
    return static_cast<int32_t>(zones_.size() - 1);
}

void PathNetwork::read_edges(const Setup& entry, const Names& names) {
    const bool plain = !entry.node()->is_map();
    const Setup fields = plain ? entry : entry.with_fields(path_edge_fields());
    const Setup path = plain ? entry : fields["path"];
    const double limit = plain ? no_way : read_positive(fields["speed"], no_way);
    std::string_view rest = path.text();
    if (path.given() && rest.find("->") == std::string_view::npos) {
        path.error("an edge joins two nodes", "write a -> b for one way, or a <-> b for both");
        return;
    }
    int32_t before = -1;
    for (bool two_way = false, more = path.given(); more;) {
        const size_t arrow = rest.find("->");
        more = arrow != std::string_view::npos;
        const bool next_two_way = more && rest.substr(0, arrow).ends_with('<');
        const std::string_view name = trim(rest.substr(0, next_two_way ? arrow - 1 : arrow));
        const auto found = names.find(name);
        if (found == names.end()) {
            std::vector<std::string_view> known;
            std::ranges::transform(nodes_, std::back_inserter(known), &PathNode::name);
            const std::string hint = did_you_mean(name, known);
            path.error(fmt::format("there is no node '{}'", name), hint.empty() ? "add it under `nodes`" : hint);
            return;
        }
        if (const int32_t node = found->second; before >= 0) {
            const std::string label = fmt::format("edge {} {} {}", nodes_[before].name, two_way ? "<->" : "->", name);
            const int32_t zone = plain ? -1 : add_zone(label, fields["capacity"]);
            edges_.push_back({before, node, limit, zone, two_way});
            if (two_way) {
                edges_.push_back({node, before, limit, zone, true});
            }
        }
        before = found->second;
        two_way = next_two_way;
        rest.remove_prefix(more ? arrow + 2 : 0);
    }
}

void PathNetwork::check(const Setup& setup) {
    Body& body = body_of(*this);
    if (body.find_carrier() != nullptr) {
        setup["parent"].error("a network cannot be nested in something that moves");
        return;
    }
    const Pose pose = body.pose_at(0);
    auto& space = run().service<Space>();
    for (PathNode& node : nodes_) {
        space.cover(node.point = pose * node.point);
    }
    for (size_t index = 0; index < edges_.size(); ++index) {
        Edge& edge = edges_[index];
        edge.length = norm(nodes_[edge.to].point - nodes_[edge.from].point);
        nodes_[edge.to].edges_in.push_back(static_cast<int32_t>(index));
    }
    node_of_element_.assign(run().elements().size(), -1);
}

void PathNetwork::describe(Look& look) const {
    look.placed = true;
    for (const Edge& edge : edges_) {
        if (!edge.two_way || edge.from < edge.to) {
            look.tracks.push_back({edge.two_way ? Pathway::Kind::two_way : Pathway::Kind::one_way,
                                   {nodes_[edge.from].point, nodes_[edge.to].point}});
        }
    }
}

[[gnu::noinline]] int32_t PathNetwork::nearest_node(Vec point) const {
    const auto gap = [&](const PathNode& node) { return dot(node.point - point, node.point - point); };
    return static_cast<int32_t>(std::ranges::min_element(nodes_, {}, gap) - nodes_.begin());
}

int32_t PathNetwork::nearest_node(Body& body) {
    int32_t& node = node_of_element_[body.element.index()];
    if (node < 0 || !body.settled) {
        node = nearest_node(body.pose().position);
    }
    return node;
}

/// Dijkstra's search, backwards from the destination.
[[gnu::noinline]] const std::vector<PathNetwork::Way>& PathNetwork::ways_to(int32_t node) {
    constexpr size_t most_kept = size_t{1} << 24;
    std::vector<Way>& ways = ways_[node];
    if (!ways.empty()) {
        return ways;
    }
    ways_kept_ += nodes_.size();
    if (ways_kept_ > most_kept) {
        std::ranges::for_each(ways_, [](std::vector<Way>& each) { each = std::vector<Way>(); });
        ways_kept_ = nodes_.size();
    }
    ways.assign(nodes_.size(), {no_way, -1});
    ways[node].distance = 0;
    using Open = std::pair<double, int32_t>;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
    for (open.emplace(0, node); !open.empty();) {
        const auto [distance, reached] = open.top();
        open.pop();
        if (distance > ways[reached].distance) {
            continue;
        }
        for (const int32_t index : nodes_[reached].edges_in) {
            const Edge& edge = edges_[index];
            if (distance + edge.length < ways[edge.from].distance) {
                ways[edge.from] = {distance + edge.length, index};
                open.emplace(distance + edge.length, edge.from);
            }
        }
    }
    return ways;
}

[[gnu::noinline]] void PathNetwork::add_way(int32_t from, int32_t to, double speed, std::vector<Waypoint>& route) {
    const std::vector<Way>& ways = ways_to(to);
    if (ways[from].distance == no_way) {
        throw RunError(
            fmt::format("'{}' has no way from node {} to node {}", name(), nodes_[from].name, nodes_[to].name),
            "add an edge, or make one two-way with <->");
    }
    for (int32_t node = from; node != to; node = route.back().node) {
        const Edge& edge = edges_[ways[node].edge];
        route.push_back({.point = nodes_[edge.to].point,
                         .along = route.back().along + edge.length,
                         .limit = std::min(speed, edge.limit),
                         .edge = ways[node].edge,
                         .node = edge.to});
    }
}

}  // namespace sluice
