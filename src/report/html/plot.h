// Axes, and the kinds of chart that several reports use.
#pragma once

#include <sluice/estimate.h>
#include <sluice/experiment_report.h>

#include <cmath>
#include <optional>
#include <vector>

#include "report/html/canvas.h"

namespace sluice::html {

struct Axis {
    struct Mark {
        double value;
        std::string label;
    };

    /// Widens it to take in `value`, if that is finite.
    void cover(double value);
    void cover(Estimate estimate);
    /// Settles its ends, and gives at most about `most` round values. With `rounded`, the ends are among them.
    std::vector<Mark> marks(double most, bool rounded);

    std::string title;
    double low = INFINITY;
    double high = -INFINITY;
    bool whole = true;  ///< All that it covers are whole numbers.
    /// For an axis of dates: the seconds since 1970 at 0, and the seconds to the unit.
    std::optional<std::pair<double, double>> calendar;
};

/// A frame with two axes. Its own methods take the data's coordinates.
class Plot {
public:
    Plot(Spot size, Axis x, Axis y, const std::vector<LegendEntry>& legend = {});

    /// Where a point lies on the canvas. One outside the frame is moved to its edge.
    [[nodiscard]] Spot at(Spot point) const;
    void curve(std::vector<Spot> points, Pen pen);
    void band(std::vector<Spot> outline, std::string_view fill);
    void bar(double from, double to, double height, std::string_view fill, std::string_view tip = {});
    /// A dot with its interval.
    void estimate(double x, Estimate y, std::string_view fill, std::string_view tip, double radius = 4);
    /// An upright line with a label at the top, on the given line of text.
    void marker(double x, std::string_view label, int row = 0);

    [[nodiscard]] Chart chart(std::string kind, std::string title, std::string note = {}) const;

private:
    Canvas canvas_;
    Spot size_;
    Axis x_;
    Axis y_;
    Spot top_left_{};
    Spot bottom_right_{};
};

struct IntervalRow {
    std::string label;
    Estimate value;
    std::string_view colour;
};

/// A row for each estimate, as a bar from 0 or as a dot.
Chart interval_chart(Chart chart, const std::vector<IntervalRow>& rows, bool bars, double width = half_width);

/// Equal bins with round edges.
struct Bins {
    /// For whole numbers, or others on a grid of `resolution`, each bin holds as many of them as the next.
    Bins(double low, double high, double most, double resolution);

    void add(double value, double count);
    [[nodiscard]] double edge(size_t index) const { return start + static_cast<double>(index) * width; }
    /// Bars for their shares of `total`, in percent.
    [[nodiscard]] Plot plot(double total, std::string x_title, double size_x,
                            const std::vector<LegendEntry>& legend = {}, double least_top = 0) const;

    double start;
    double width;
    std::vector<double> counts;
};

}  // namespace sluice::html
