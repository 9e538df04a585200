#include "report/html/plot.h"

#include <fmt/format.h>
#include <sluice/dates.h>

#include <algorithm>

#include "report/text_table.h"

namespace sluice::html {
namespace {

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

/// Years, months or days. Empty if the span is too short or too far off for those.
std::vector<Axis::Mark> date_marks(const Axis& axis, double most) {
    const auto [origin, unit] = *axis.calendar;
    const double from = origin + axis.low * unit;
    const double to = origin + axis.high * unit;
    const double days = (to - from) / 86'400 / most;
    std::vector<Axis::Mark> marks;
    if (days < 0.3 || to > 2.5e11) return marks;
    const auto add = [&, origin = origin, unit = unit](double seconds, size_t length) {
        if (seconds < from || seconds > to) return;
        marks.push_back({(seconds - origin) / unit, format_date(std::llround(seconds * 1e6)).substr(0, length)});
    };
    if (days <= 14) {
        const double step = 86'400 * (days <= 1 ? 1 : days <= 2 ? 2 : days <= 7 ? 7 : 14);
        for (int i = 0; i <= 2 * most; ++i) add(86'400 * std::ceil(from / 86'400) + i * step, 10);
        return marks;
    }
    const int months = days <= 31    ? 1
                       : days <= 92  ? 3
                       : days <= 183 ? 6
                                     : 12 * static_cast<int>(round_step(std::max(days / 365, 1.0)));
    for (int month = 12 * year_of(std::llround(from * 1e6)) / months * months;
         month <= 12 * year_of(std::llround(to * 1e6)) + 11; month += months) {
        add(static_cast<double>(make_date(month / 12, month % 12 + 1, 1).value_or(0)) / 1e6, months < 12 ? 7 : 4);
    }
    return marks;
}

}  // namespace

void Axis::cover(double value) {
    if (!(std::abs(value) < 1e300)) return;
    low = std::min(low, value);
    high = std::max(high, value);
    whole = whole && value == std::floor(value);
}

void Axis::cover(Estimate estimate) {
    for (const double side : {0.0, -estimate.half_width, estimate.half_width}) cover(estimate.mean + side);
}

std::vector<Axis::Mark> Axis::marks(double most, bool rounded) {
    if (low > high) low = high = 0;
    if (high - low <= std::max(1e-9 * std::abs(low), 1e-290)) {
        const double margin = whole ? 1 : std::max(0.1 * std::abs(low), 1e-290);
        high += margin;
        low -= low == 0 ? 0 : margin;
    }
    if (calendar) {
        if (std::vector<Mark> dates = date_marks(*this, most); dates.size() > 1) {
            title.clear();
            return dates;
        }
    }
    const double step = std::max(round_step((high - low) / most), whole ? 1.0 : 0.0);
    if (rounded) {
        low = step * std::floor(low / step + 1e-9);
        high = step * std::ceil(high / step - 1e-9);
    }
    std::vector<Mark> marks;
    const double first = std::ceil(low / step - 1e-9);
    for (int i = 0; (first + i) * step <= high + 1e-9 * step && i < 50; ++i) {
        marks.push_back({(first + i) * step, format_figure((first + i) * step, 10)});
    }
    return marks;
}

Plot::Plot(Spot size, Axis x, Axis y, const std::vector<LegendEntry>& legend)
    : size_(size), x_(std::move(x)), y_(std::move(y)) {
    const std::vector<Axis::Mark> y_marks = y_.marks(5, true);
    double label_width = 16;
    for (const Axis::Mark& mark : y_marks) label_width = std::max(label_width, Canvas::width_of(mark.label));
    const double indent = y_.title.empty() ? label_width + 10 : Canvas::width_of(y_.title) + 24;
    canvas_.text({0, 8}, y_.title);
    const double legend_height = canvas_.legend({indent, 0}, size.x - indent, legend);
    top_left_ = {label_width + 10, 10 + std::max(legend_height, y_.title.empty() ? 0.0 : 18.0)};
    const std::vector<Axis::Mark> x_marks = x_.marks((size.x - top_left_.x) / (x_.calendar ? 80 : 62), false);
    bottom_right_ = {size.x - 24, size.y - (x_.title.empty() ? 24 : 42)};

    for (const Axis::Mark& mark : y_marks) {
        const double height = at({x_.low, mark.value}).y;
        canvas_.line({top_left_.x, height}, {bottom_right_.x, height}, {mark.value == 0 ? colour::grey : colour::rule});
        canvas_.text({top_left_.x - 8, height}, mark.label, {"end"});
    }
    for (const Axis::Mark& mark : x_marks) {
        const Spot foot = at({mark.value, y_.low});
        canvas_.line(foot, {foot.x, foot.y + 4}, {colour::grey});
        const double half = Canvas::width_of(mark.label) / 2;
        canvas_.text({std::max(half, std::min(foot.x, size.x - half)), foot.y + 14}, mark.label, {"middle"});
    }
    canvas_.text({(top_left_.x + bottom_right_.x) / 2, size.y - 9}, x_.title, {"middle"});
}

Spot Plot::at(Spot point) const {
    const auto share = [](const Axis& axis, double value) {
        return std::clamp((value - axis.low) / (axis.high - axis.low), 0.0, 1.0);
    };
    return {top_left_.x + (bottom_right_.x - top_left_.x) * share(x_, point.x),
            bottom_right_.y + (top_left_.y - bottom_right_.y) * share(y_, point.y)};
}

void Plot::curve(std::vector<Spot> points, Pen pen) {
    for (Spot& point : points) point = at(point);
    canvas_.lines(points, pen);
}

void Plot::band(std::vector<Spot> outline, std::string_view fill) {
    for (Spot& point : outline) point = at(point);
    canvas_.area(outline, fill);
}

void Plot::bar(double from, double to, double height, std::string_view fill, std::string_view tip) {
    const Spot corner = at({from, height});
    const Spot opposite = at({to, 0});
    const double gap = opposite.x - corner.x > 4 ? 1 : 0;
    canvas_.box({corner.x + gap / 2, corner.y}, {opposite.x - corner.x - gap, opposite.y - corner.y}, fill, tip);
}

void Plot::estimate(double x, Estimate y, std::string_view fill, std::string_view tip, double radius) {
    if (y.half_width > 0)
        canvas_.line(at({x, y.mean - y.half_width}), at({x, y.mean + y.half_width}), {fill, radius / 2});
    if (radius > 2) canvas_.dot(at({x, y.mean}), radius, fill, tip);
}

void Plot::marker(double x, std::string_view label, int row) {
    if (!(x >= x_.low && x <= x_.high)) return;
    const Spot top = at({x, y_.high});
    canvas_.line({top.x, top.y + 16 * row}, at({x, y_.low}), {colour::ink, 1, true});
    const bool room = top.x + Canvas::width_of(label) < size_.x;
    canvas_.text({top.x + (room ? 5 : -5), top.y + 8 + 16 * row}, label, {room ? "start" : "end", colour::ink});
}

Chart Plot::chart(std::string kind, std::string title, std::string note) const {
    std::string svg = canvas_.svg(size_, title);
    return {std::move(kind), std::move(title), std::move(note), std::move(svg)};
}

Chart interval_chart(Chart chart, const std::vector<IntervalRow>& rows, bool bars, double width) {
    constexpr double row_height = 26;
    const auto longest_label = static_cast<size_t>(width / 17);
    Axis axis;
    if (bars) axis.cover(0);
    double left = 0;
    double right = 0;
    for (const IntervalRow& row : rows) {
        axis.cover(row.value);
        left = std::max(left, Canvas::width_of(shorten(row.label, longest_label)) + 14);
        right = std::max(right, Canvas::width_of(format_estimate(row.value)) + 18);
    }
    const double bottom = row_height * static_cast<double>(rows.size());
    const std::vector<Axis::Mark> marks = axis.marks(std::max((width - left - right) / 70, 2.0), true);
    const auto x_of = [&](double value) {
        return left + (width - left - right) * (value - axis.low) / (axis.high - axis.low);
    };

    Canvas canvas;
    for (const Axis::Mark& mark : marks) {
        canvas.line({x_of(mark.value), 0}, {x_of(mark.value), bottom}, {mark.value == 0 ? colour::grey : colour::rule});
        canvas.text({x_of(mark.value), bottom + 12}, mark.label, {"middle"});
    }
    double y = row_height / 2;
    for (const auto& [label, value, fill] : rows) {
        canvas.text({left - 10, y}, shorten(label, longest_label), {"end", colour::ink});
        canvas.text({width, y}, format_estimate(value), {"end"});
        if (bars)
            canvas.box({x_of(std::min(value.mean, 0.0)), y - 8}, {std::abs(x_of(value.mean) - x_of(0)), 16}, fill,
                       label);
        canvas.line({x_of(value.mean - value.half_width), y}, {x_of(value.mean + value.half_width), y},
                    {bars ? colour::ink : fill, 1.5});
        if (!bars) canvas.dot({x_of(value.mean), y}, 4, fill, label);
        y += row_height;
    }
    chart.svg = canvas.svg({width, bottom + 24}, chart.title);
    return chart;
}

Bins::Bins(double low, double high, double most, double resolution) {
    width = high > low ? round_step((high - low) / most) : std::max(std::abs(low) / 10, 1e-3);
    if (resolution > 0) width = resolution * std::ceil(width / resolution - 1e-6);
    start = resolution > 0 && width < 10 * resolution ? low - resolution / 2
                                                      : width * std::floor(low / width) - resolution / 2;
    counts.resize(static_cast<size_t>(std::clamp((high - start) / width, 0.0, 2 * most)) + 1);
}

void Bins::add(double value, double count) {
    const double place = (value - start) / width;
    if (place >= 0 && place < static_cast<double>(counts.size())) counts[static_cast<size_t>(place)] += count;
}

Plot Bins::plot(double total, std::string x_title, double size_x, const std::vector<LegendEntry>& legend,
                double least_top) const {
    const double top = std::max(100 * std::ranges::max(counts) / total, least_top);
    const bool whole = width >= 1 && width == std::floor(width);
    Plot plot({size_x, 240}, {std::move(x_title), start, edge(counts.size()), whole}, {"share (%)", 0, top, false},
              legend);
    for (size_t i = 0; i < counts.size(); ++i) {
        const double share = 100 * counts[i] / total;
        plot.bar(edge(i), edge(i + 1), share, "#7fb0d9",
                 fmt::format("{} to {}: {:.1f}%", format_figure(edge(i)), format_figure(edge(i + 1)), share));
    }
    return plot;
}

}  // namespace sluice::html
