#pragma once

#include <navcheck/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

namespace navcheck {

/// The vertex that a point becomes. It rounds as std::round does, without its call, and holds what is too large.
inline Vertex nearest_vertex(const Point& at) {
    const auto whole = [](double value) {
        constexpr double just_under_half = 0.49999999999999994;
        return static_cast<std::int32_t>(
            std::clamp<double>(value + std::copysign(just_under_half, value), INT32_MIN, INT32_MAX));
    };
    constexpr double largest = std::numeric_limits<float>::max();
    return {whole(at.x), whole(at.y), static_cast<float>(std::clamp(at.z, -largest, largest)) + 0.0F};
}

constexpr Point operator+(const Point& a, const Point& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Point operator-(const Point& a, const Point& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Point operator*(const Point& a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr double dot(const Point& a, const Point& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Point cross_product(const Point& a, const Point& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Point midpoint(const Point& a, const Point& b) {
    return (a + b) * 0.5;
}
constexpr Point lowest(const Point& a, const Point& b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Point highest(const Point& a, const Point& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline double length(const Point& a) {
    return std::sqrt(dot(a, a));
}
inline double length_from_above(const Point& a) {
    return std::sqrt(a.x * a.x + a.y * a.y);
}
inline bool is_finite(const Point& a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

constexpr bool same_from_above(const Vertex& a, const Vertex& b) {
    return a.x == b.x && a.y == b.y;
}
inline double distance_from_above(const Vertex& a, const Vertex& b) {
    return length_from_above(to_point(b) - to_point(a));
}
constexpr bool in_range(const Vertex& vertex, std::int32_t max_coord) {
    return vertex.x >= -max_coord && vertex.x <= max_coord && vertex.y >= -max_coord && vertex.y <= max_coord;
}

/// Points up for a clockwise face, and is as long as twice the face's area.
inline Point normal_of(const Triangle& corners) {
    const Point a = to_point(corners[0]);
    Point normal = cross_product(to_point(corners[2]) - a, to_point(corners[1]) - a);
    normal.z = -static_cast<double>(cross(corners));
    return normal;
}
inline double area_from_above(const Triangle& corners) {
    return std::abs(static_cast<double>(cross(corners))) / 2;
}
/// From above.
inline double longest_side(const Triangle& corners) {
    const auto& [a, b, c] = corners;
    return std::max({distance_from_above(a, b), distance_from_above(b, c), distance_from_above(c, a)});
}

inline double height_span(const Triangle& corners) {
    const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    return static_cast<double>(high) - static_cast<double>(low);
}
/// 0 for a level face and 90 for a vertical one, whichever way it points.
inline double slope_degrees(const Point& normal) {
    return std::atan2(length_from_above(normal), std::abs(normal.z)) * 180 / std::numbers::pi;
}

/// The rise over the run of a clockwise face.
inline double slope_of(const Triangle& corners) {
    const Point normal = normal_of(corners);
    return length_from_above(normal) / normal.z;
}

/// Steeper than 80 degrees, whichever way it leans.
inline bool is_upright(const Triangle& corners) {
    constexpr double tangent_of_80_degrees = 5.671281819617709;
    const Point normal = normal_of(corners);
    return length_from_above(normal) > tangent_of_80_degrees * std::abs(normal.z);
}
/// At right angles from the edge between the first two corners into the face: of length 1, unless that has no area.
inline Point direction_into(const Triangle& corners) {
    const Point along = to_point(corners[1]) - to_point(corners[0]);
    const Point inwards = cross_product(cross_product(along, to_point(corners[2]) - to_point(corners[0])), along);
    return length(inwards) == 0 ? Point{} : inwards * (1 / length(inwards));
}
/// 0 where two faces on one edge continue each other's plane, up to 2 where one lies back on the other. Each starts
/// with that edge. It is rounded, so that faces in one plane tie.
inline double bend_between(const Triangle& a, const Triangle& b) {
    return std::round(1e6 * (1 + dot(direction_into(a), direction_into(b)))) / 1e6;
}
/// An order of places that owes nothing to the numbering.
constexpr std::tuple<std::int32_t, std::int32_t, float> place_key(const Vertex& at) {
    return {at.x, at.y, at.z};
}

/// The point of a triangle that is nearest in space.
Point nearest_on_triangle(const std::array<Point, 3>& corners, const Point& point);

} // namespace navcheck
