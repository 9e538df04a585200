#include <sluice/geometry.h>

#include <algorithm>
#include <numbers>

namespace sluice {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// The cosine and the sine.
std::pair<double, double> turn_by(double degrees) {
    const double cosine = std::cos(degrees * radians_per_degree);
    const double sine = std::sin(degrees * radians_per_degree);
    return std::fmod(degrees, 90) == 0 ? std::pair(std::round(cosine), std::round(sine)) : std::pair(cosine, sine);
}

}  // namespace

Rotation Rotation::from_degrees(Vec angles) {
    const auto [cx, sx] = turn_by(angles.x);
    const auto [cy, sy] = turn_by(angles.y);
    const auto [cz, sz] = turn_by(angles.z);
    return Rotation{{cz, sz, 0}, {-sz, cz, 0}, {0, 0, 1}} * Rotation{{cy, 0, -sy}, {0, 1, 0}, {sy, 0, cy}} *
           Rotation{{1, 0, 0}, {0, cx, sx}, {0, -sx, cx}};
}

Rotation Rotation::facing(Vec direction) {
    const double level = norm({direction.x, direction.y, 0});
    if (level == 0) {
        return {};
    }
    const Vec front{direction.x / level, direction.y / level, 0};
    return {front, {-front.y, front.x, 0}, {0, 0, 1}};
}

Vec Rotation::degrees() const {
    const double pitch = std::asin(std::clamp(-x.z, -1.0, 1.0));
    // With its front straight up or down, turns about x and z are the same thing.
    const bool upended = std::abs(x.z) > 1 - 1e-12;
    const Vec radians =
        upended ? Vec{0, pitch, std::atan2(-y.x, y.y)} : Vec{std::atan2(y.z, z.z), pitch, std::atan2(x.y, x.x)};
    return radians * (1 / radians_per_degree);
}

}  // namespace sluice
