#include "report/html/canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace sluice::html {
namespace {

std::string stroke_of(Pen pen) {
    if (pen.colour.empty()) return {};
    return fmt::format(R"( stroke="{}" stroke-width="{}"{})", pen.colour, pen.width,
                       pen.dashed ? R"( stroke-dasharray="5 4")" : "");
}

std::string ending(std::string_view element, std::string_view tip) {
    return tip.empty() ? "/>\n" : fmt::format("><title>{}</title></{}>\n", escaped(tip), element);
}

std::string commands_through(std::span<const Spot> spots) {
    std::string commands;
    bool drawing = false;
    for (const Spot spot : spots) {
        const bool visible = std::isfinite(spot.x + spot.y);
        if (visible) commands += fmt::format("{}{:.1f} {:.1f}", drawing ? ' ' : 'M', spot.x, spot.y);
        drawing = visible;
    }
    return commands;
}

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : printable(text, true)) {
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
            safe += fmt::format("&#{};", static_cast<int>(c));
        } else {
            safe += c;
        }
    }
    return safe;
}

void Canvas::box(Spot corner, Spot size, std::string_view fill, std::string_view tip, Pen outline, double radius) {
    if (!std::isfinite(corner.x + corner.y) || !(size.x > 0 && size.y > 0)) return;
    body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{}" fill="{}"{}{})",
                         corner.x, corner.y, size.x, size.y, radius, fill, stroke_of(outline), ending("rect", tip));
}

void Canvas::dot(Spot centre, double radius, std::string_view fill, std::string_view tip) {
    if (!std::isfinite(centre.x + centre.y)) return;
    body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"{})", centre.x, centre.y, radius, fill,
                         ending("circle", tip));
}

void Canvas::line(Spot from, Spot to, Pen pen) { lines(std::array{from, to}, pen); }

void Canvas::lines(std::span<const Spot> spots, Pen pen) { path(commands_through(spots), pen); }

void Canvas::area(std::span<const Spot> spots, std::string_view fill) {
    body_ += fmt::format("<path d=\"{}\" fill=\"{}\"/>\n", commands_through(spots), fill);
}

void Canvas::path(std::string_view commands, Pen pen) {
    if (!commands.empty()) body_ += fmt::format("<path d=\"{}\" fill=\"none\"{}/>\n", commands, stroke_of(pen));
}

void Canvas::text(Spot at, std::string_view text, Lettering lettering) {
    if (!std::isfinite(at.x + at.y)) return;
    body_ +=
        fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"{}\" font-size=\"{}\"{}>{}</text>\n",
                    at.x, at.y + 0.35 * lettering.size, lettering.anchor, lettering.colour, lettering.size,
                    lettering.bold ? R"( font-weight="600")" : "", escaped(text));
}

double Canvas::width_of(std::string_view text) {
    const auto digits = static_cast<double>(std::ranges::count_if(text, is_digit));  // Wider than the average letter.
    return 6.8 * static_cast<double>(count_characters(text)) + 0.9 * digits;
}

double Canvas::legend(Spot at, double width, std::span<const LegendEntry> entries) {
    constexpr double line_height = 18;
    Spot next = at;
    for (const auto& [label, fill] : entries) {
        const double needed = 28 + width_of(label);
        if (next.x > at.x && next.x + needed > at.x + width) next = {at.x, next.y + line_height};
        box({next.x, next.y + 3}, {10, 10}, fill, {}, {}, 2);
        text({next.x + 15, next.y + 8}, label);
        next.x += needed;
    }
    return entries.empty() ? 0 : next.y + line_height - at.y;
}

std::string Canvas::svg(Spot size, std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:.0f} {1:.0f}" width="{0:.0f}" height="{1:.0f}" )"
        R"(role="img" aria-label="{2}" font-family="system-ui, sans-serif" stroke-linejoin="round">)"
        "\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{3}</svg>",
        size.x, size.y, escaped(title), body_);
}

}  // namespace sluice::html
