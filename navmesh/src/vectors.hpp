#pragma once

#include <navcheck/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace navcheck {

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
inline double height_span(const Triangle& corners) {
    const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    return static_cast<double>(high) - static_cast<double>(low);
}
/// 0 for a level face and 90 for a vertical one, whichever way it points.
inline double slope_degrees(const Point& normal) {
    return std::atan2(length_from_above(normal), std::abs(normal.z)) * 180 / std::numbers::pi;
}

} // namespace navcheck
