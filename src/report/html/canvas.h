// Drawing in SVG, with every style in place so that a chart stands on its own.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace sluice::html {

/// Users' text as the text of an element or the value of a quoted attribute.
std::string escaped(std::string_view text);

namespace colour {
constexpr std::string_view ink = "#1f2933";
constexpr std::string_view muted = "#66727f";
constexpr std::string_view rule = "#e4e8ec";
constexpr std::string_view grey = "#aab4be";
constexpr std::string_view blue = "#2166ac";
constexpr std::string_view pale_blue = "#c6dbef";
constexpr std::string_view orange = "#e08214";
constexpr std::string_view red = "#c0392b";
constexpr std::string_view green = "#1b8a5a";
constexpr std::array<std::string_view, 6> series{blue, orange, green, "#8e5aa8", "#8c6d31", "#17a2b8"};
}  // namespace colour

constexpr double full_width = 960;
constexpr double half_width = 464;

struct Spot {
    double x;
    double y;
};

struct Pen {
    std::string_view colour;
    double width = 1;
    bool dashed = false;
};

struct Lettering {
    std::string_view anchor = "start";
    std::string_view colour = colour::muted;
    double size = 12;
    bool bold = false;
};

struct LegendEntry {
    std::string label;
    std::string_view colour;
};

class Canvas {
public:
    /// `tip` shows when the pointer rests on the shape.
    void box(Spot corner, Spot size, std::string_view fill, std::string_view tip = {}, Pen outline = {},
             double radius = 0);
    void dot(Spot centre, double radius, std::string_view fill, std::string_view tip = {});
    void line(Spot from, Spot to, Pen pen);
    /// A spot that is not a number leaves a gap.
    void lines(std::span<const Spot> spots, Pen pen);
    void area(std::span<const Spot> spots, std::string_view fill);
    void path(std::string_view commands, Pen pen);
    /// Centred on `at.y`.
    void text(Spot at, std::string_view text, Lettering lettering = {});
    /// Gives the height that it took.
    double legend(Spot at, double width, std::span<const LegendEntry> entries);

    [[nodiscard]] std::string svg(Spot size, std::string_view title) const;

    /// A guess that is seldom too small, since the reader's fonts are unknown.
    static double width_of(std::string_view text);

private:
    std::string body_;
};

}  // namespace sluice::html
