#include "report/html/flow_chart.h"

#include <fmt/format.h>
#include <sluice/element.h>
#include <sluice/model.h>

#include <cmath>
#include <map>

#include "report/findings.h"
#include "report/html/canvas.h"
#include "report/html/flow_layout.h"
#include "report/text_table.h"

namespace sluice::html {
namespace {

constexpr size_t most_boxes = 48;
constexpr size_t most_arrows = 150;
constexpr size_t boxes_across = 7;
constexpr Spot box_size{104, 46};
constexpr Spot box_pitch{132, 64};

struct FlowBox {
    std::string name;
    const ElementType* type;
    size_t members = 0;
    const Outcome::Owner* owner = nullptr;
    bool bottleneck = false;
};

struct FlowGraph {
    std::vector<FlowBox> boxes;
    std::map<std::pair<size_t, size_t>, Carries> arrows;
    bool cut = false;
};

/// `cell[3].saw` becomes `cell[].saw`.
std::string without_indices(std::string_view name) {
    std::string plain;
    bool inside = false;
    for (const char c : name) {
        inside = inside && c != ']';
        if (!inside) plain += c;
        inside = inside || c == '[';
    }
    return plain;
}

FlowGraph graph_of(const Model& model, const Outcome& outcome) {
    std::vector<std::tuple<uint32_t, uint32_t, Carries>> links;
    LoadOptions options;
    options.on_connection = [&](const Port& from, const Port& to) {
        links.emplace_back(from.element->index(), to.element->index(), from.carries);
    };
    const std::shared_ptr<const Model> traced = model.with(options);
    const std::unique_ptr<Run> run = traced->make_run();
    const bool fold = run->elements().size() > most_boxes;
    const auto box_name = [&](std::string_view name) { return fold ? without_indices(name) : std::string(name); };

    FlowGraph graph;
    std::unordered_map<std::string, size_t> places;
    std::vector<size_t> box_of;
    for (const Run::Identity& each : run->elements()) {
        const auto [place, added] = places.try_emplace(box_name(each.name), graph.boxes.size());
        if (added) graph.boxes.push_back({place->first, each.type});
        ++graph.boxes[place->second].members;
        box_of.push_back(place->second);
    }
    for (const auto& [from, to, carries] : links) {
        if (box_of[from] != box_of[to]) graph.arrows[{box_of[from], box_of[to]}] = carries;
    }
    const Outcome::Owner* busiest = Findings(outcome).bottleneck;
    for (const Outcome::Owner& owner : outcome.owners) {
        const auto place = places.find(box_name(owner.name));
        if (owner.type == nullptr || place == places.end()) continue;
        graph.boxes[place->second].owner = &owner;
        graph.boxes[place->second].bottleneck |= &owner == busiest;
    }
    return graph;
}

/// The boxes nearest to the bottleneck, as many as can be read.
FlowGraph nearest_part(const FlowGraph& whole) {
    const auto centre = std::ranges::find_if(whole.boxes, &FlowBox::bottleneck);
    std::vector<size_t> chosen{centre == whole.boxes.end() ? whole.arrows.begin()->first.first
                                                           : centre - whole.boxes.begin()};
    const auto place_of = [&](size_t box) -> size_t { return std::ranges::find(chosen, box) - chosen.begin(); };
    for (size_t next = 0; next < chosen.size() && chosen.size() < most_boxes / 2; ++next) {
        for (const auto& [ends, carries] : whole.arrows) {
            if (ends.first != chosen[next] && ends.second != chosen[next]) continue;
            const size_t other = ends.first + ends.second - chosen[next];
            if (place_of(other) == chosen.size() && chosen.size() < most_boxes / 2) chosen.push_back(other);
        }
    }
    FlowGraph part{.cut = true};
    for (const size_t box : chosen) part.boxes.push_back(whole.boxes[box]);
    for (const auto& [ends, carries] : whole.arrows) {
        const std::pair places(place_of(ends.first), place_of(ends.second));
        if (std::max(places.first, places.second) < chosen.size() && part.arrows.size() < most_arrows)
            part.arrows[places] = carries;
    }
    return part;
}

std::string caption_of(const FlowBox& box, const Model& model, const Outcome& outcome) {
    if (box.members > 1) return fmt::format("{} × {}", box.members, box.type->name);
    const auto mean = [&](std::string_view name) {
        return box.owner != nullptr ? mean_of(outcome, *box.owner, name) : NAN;
    };
    const Traits& traits = box.type->traits;
    if (!std::isnan(mean("utilization"))) return fmt::format("{:.0f}% busy", 100 * mean("utilization"));
    if (!std::isnan(mean("created"))) return format_figure(mean("created"), 3) + " in";
    if (traits.ends_items && !std::isnan(mean("entered"))) return format_figure(mean("entered"), 3) + " out";
    if (!std::isnan(mean("nse"))) return fmt::format("NSE {:.3f}", mean("nse"));
    if (std::isnan(mean("stay.mean"))) return std::string(box.type->name);
    return fmt::format("{}{} {}", traits.buffers ? "wait " : "", format_figure(mean("stay.mean"), 2),
                       model.time_unit());
}

/// A long chain winds to and fro, so that its boxes stay large enough to read.
class FlowPainter {
public:
    explicit FlowPainter(const FlowLayout& layout) : layout_(layout) {
        const size_t columns = layout.column_heights.size();
        const size_t bands = (columns + boxes_across - 1) / boxes_across;
        across_ = (columns + bands - 1) / bands;
        for (size_t first = 0; first < columns; first += across_) {
            const auto heights = std::span(layout.column_heights).subspan(first, std::min(across_, columns - first));
            const double height = std::ranges::max(heights) * box_pitch.y + 10;
            middles_.push_back(height_ + height / 2);
            height_ += height;
        }
    }

    void draw_route(const FlowLayout::Route& route, bool dashed) {
        Spot from = side_of(route.cells.front(), 1);
        std::string path = fmt::format("M{:.1f} {:.1f}", from.x, from.y);
        for (size_t i = 1; i < route.cells.size(); ++i) {
            const Spot to = side_of(route.cells[i], -1);
            const double leaving = heading(route.cells[i - 1]);
            const double arriving = heading(route.cells[i]);
            const double reach = leaving == arriving ? 16 : 36;
            path += fmt::format("C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}", from.x + reach * leaving, from.y,
                                to.x - reach * arriving, to.y, to.x, to.y);
            from = side_of(route.cells[i], 1);
            if (i + 1 < route.cells.size()) path += fmt::format("H{:.1f}", from.x);
        }
        const std::string_view ink = route.reversed ? colour::orange : colour::muted;
        canvas.path(path, {ink, 1.3, dashed});
        const size_t end = route.reversed ? route.cells.front() : route.cells.back();
        const Spot tip = side_of(end, route.reversed ? 1 : -1);
        const double back = tip.x + 7 * heading(end) * (route.reversed ? 1 : -1);
        canvas.area(std::array{tip, Spot{back, tip.y - 4}, Spot{back, tip.y + 4}}, ink);
    }

    void draw_box(size_t cell, const FlowBox& box, const std::string& caption) {
        const Traits& traits = box.type->traits;
        const bool terminal = traits.creates_items || traits.ends_items;
        const std::string_view fill = box.bottleneck   ? "#fdecea"
                                      : traits.works   ? "#e3eef8"
                                      : traits.buffers ? "#fdf3e1"
                                      : terminal       ? "#e6f4ec"
                                                       : "#f1f3f5";
        const Spot centre = side_of(cell, 0);
        canvas.box({centre.x - box_size.x / 2, centre.y - box_size.y / 2}, box_size, fill,
                   fmt::format("{} ({})", box.name, box.type->name),
                   box.bottleneck ? Pen{colour::red, 2} : Pen{colour::grey}, terminal ? box_size.y / 2 : 6);
        const std::string name = shorten(box.name, 17);
        canvas.text({centre.x, centre.y - 8}, name,
                    {"middle", colour::ink, Canvas::width_of(name) > 80 ? 10.0 : 12.5, true});
        canvas.text({centre.x, centre.y + 9}, caption, {"middle", box.bottleneck ? colour::red : colour::muted, 11});
    }

    [[nodiscard]] double height() const { return height_; }

    Canvas canvas;

private:
    [[nodiscard]] double heading(size_t cell) const { return layout_.cells[cell].column / across_ % 2 == 0 ? 1 : -1; }

    /// -1 for where flow enters, 0 for the centre, and 1 for where it leaves.
    [[nodiscard]] Spot side_of(size_t cell, double side) const {
        const auto [column, y] = layout_.cells[cell];
        const double from_middle = static_cast<double>(column % across_) - static_cast<double>(across_ - 1) / 2;
        return {full_width / 2 + heading(cell) * (from_middle * box_pitch.x + side * box_size.x / 2),
                middles_[column / across_] + y * box_pitch.y};
    }

    const FlowLayout& layout_;
    size_t across_;
    std::vector<double> middles_;
    double height_ = 0;
};

}  // namespace

std::optional<Chart> flow_chart(const Model& model, const Outcome& outcome) {
    FlowGraph graph = graph_of(model, outcome);
    if (graph.arrows.empty()) return std::nullopt;
    if (graph.boxes.size() > most_boxes || graph.arrows.size() > most_arrows) graph = nearest_part(graph);
    std::vector<std::pair<size_t, size_t>> links;
    for (const auto& [ends, carries] : graph.arrows) links.push_back(ends);
    const FlowLayout layout(graph.boxes.size(), links);

    FlowPainter painter(layout);
    for (size_t i = 0; i < links.size(); ++i)
        painter.draw_route(layout.routes[i], graph.arrows[links[i]] != Carries::items);
    for (size_t i = 0; i < graph.boxes.size(); ++i)
        painter.draw_box(i, graph.boxes[i], caption_of(graph.boxes[i], model, outcome));
    std::string note = graph.cut ? "The model is too large to draw whole, so this is a part of it. " : "";
    if (std::ranges::any_of(graph.boxes, &FlowBox::bottleneck)) note += "The bottleneck is outlined in red. ";
    if (std::ranges::any_of(layout.routes, &FlowLayout::Route::reversed)) note += "Orange arrows lead back.";
    return Chart{"flow", "How it flows", note, painter.canvas.svg({full_width, painter.height()}, "Flow diagram")};
}

}  // namespace sluice::html
