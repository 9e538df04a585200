#include "elements/space/contact.h"

#include <algorithm>
#include <array>

namespace sluice {
namespace {

constexpr double graze_metres = 1e-9;
constexpr double parting_metres = 1e-6;

/// Where `holds` turns true, given that it is false at `before` and true at `after`.
template <class Holds>
double turning_point(double before, double after, Holds holds) {
    constexpr double precision = 1e-14;
    while (after - before > precision * std::max(after, 1.0)) {
        const double middle = (before + after) / 2;
        (holds(middle) ? after : before) = middle;
    }
    return after;
}

/// Rising times between which something only rises or only falls.
struct Breaks {
    std::array<double, 4> times{};
    size_t count = 0;

    void add_within(double time, double span) {
        if (time > 0 && time < span) {
            times.at(count++) = time;
        }
    }
    void end_at(double span) { times.at(count++) = span; }
    [[nodiscard]] const double* begin() const { return times.data(); }
    [[nodiscard]] const double* end() const { return times.data() + count; }
};

/// The times at which the distance turns, and `span`.
Breaks distance_breaks(const Approach& approach, double span) {
    const auto [p, v, a] = approach;
    Breaks turns;
    if (a == Vec()) {
        turns.add_within(-dot(p, v) / dot(v, v), span);
        turns.end_at(span);
        return turns;
    }
    // The squared distance is a quartic. Its second derivative's roots separate those of its first.
    Breaks bends;
    const double square = 1.5 * dot(a, a);
    const double middle = -1.5 * dot(v, a) / square;
    const double half_width = std::sqrt(middle * middle - (dot(v, v) + dot(p, a)) / square);
    bends.add_within(middle - half_width, span);
    bends.add_within(middle + half_width, span);
    bends.end_at(span);
    const auto recedes = [&](double time) {
        return dot(approach.at(time), approach.velocity + approach.acceleration * time) > 0;
    };
    double before = 0;
    for (const double after : bends) {
        if (const bool at_end = recedes(after); at_end != recedes(before)) {
            turns.add_within(turning_point(before, after, [&](double time) { return recedes(time) == at_end; }), span);
        }
        before = after;
    }
    turns.end_at(span);
    return turns;
}

/// The first time at which `gap`, a function of the distance that moves no faster than it, is 0, or at its least and
/// within `slack` of that.
template <class Gap>
std::optional<double> first_closing(const Approach& approach, double span, double slack, Gap gap) {
    const auto gap_at = [&](double time) { return gap(norm(approach.at(time))); };
    const double start = gap_at(0);
    if (start <= slack) {
        return 0;
    }
    if (start - slack > (norm(approach.velocity) + norm(approach.acceleration) * span / 2) * span) {
        return std::nullopt;
    }
    double before = 0;
    for (const double after : distance_breaks(approach, span)) {
        if (const double least = gap_at(after); least < -slack) {
            return turning_point(before, after, [&](double time) { return gap_at(time) <= 0; });
        } else if (least <= slack) {
            return after;
        }
        before = after;
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> first_touch(const Approach& approach, double reach, double span) {
    return first_closing(approach, span, graze_metres, [&](double distance) { return distance - reach; });
}

std::optional<double> first_parting(const Approach& approach, double reach, double span) {
    return first_closing(approach, span, graze_metres,
                         [&](double distance) { return reach + parting_metres - distance; });
}

}  // namespace sluice
