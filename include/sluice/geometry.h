// Points and turns. Lengths are metres, z is up, and an element's front is its +x.
#pragma once

#include <cmath>

namespace sluice {

struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const Vec&, const Vec&) = default;
    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
    /// 0 is x, 1 is y and 2 is z.
    double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }  // NOLINT(*-nested-conditional-*)
};

inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double norm(Vec a) { return std::sqrt(dot(a, a)); }

/// A rotation, as the unit axes that it turns x, y and z into. Right angles are exact.
struct Rotation {
    Vec x{1, 0, 0};
    Vec y{0, 1, 0};
    Vec z{0, 0, 1};

    /// About the fixed x axis, then y, then z, each anticlockwise.
    static Rotation from_degrees(Vec angles);
    /// Upright, with its front along the level part of `direction`.
    static Rotation facing(Vec direction);
    /// The inverse of `from_degrees`.
    [[nodiscard]] Vec degrees() const;

    Vec operator*(Vec point) const { return x * point.x + y * point.y + z * point.z; }
    Rotation operator*(const Rotation& inner) const { return {*this * inner.x, *this * inner.y, *this * inner.z}; }
};

/// Where the centre of something's base is, and how it is turned.
struct Pose {
    Vec position;
    Rotation rotation;

    /// A point or a pose in this frame, as the world sees it.
    Vec operator*(Vec point) const { return position + rotation * point; }
    Pose operator*(const Pose& inner) const { return {*this * inner.position, rotation * inner.rotation}; }
};

}  // namespace sluice
