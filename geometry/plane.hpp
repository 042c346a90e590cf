#pragma once

#include <navcheck/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace navcheck {

/// A point or a direction seen from above. Products of whole numbers are exact while they span less than 2^26.
struct Vec {
    double x = 0;
    double y = 0;
    bool operator==(const Vec&) const = default;
};

constexpr Vec from_above(const Point& point) {
    return {point.x, point.y};
}
constexpr Vec from_above(const Vertex& vertex) {
    return {static_cast<double>(vertex.x), static_cast<double>(vertex.y)};
}
constexpr Vec operator+(const Vec& a, const Vec& b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec operator-(const Vec& a, const Vec& b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec operator*(const Vec& a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr double along(const Vec& a, const Vec& b) {
    return a.x * b.x + a.y * b.y;
}
/// Positive when `b` points to the left of `a`.
constexpr double leftward(const Vec& a, const Vec& b) {
    return a.x * b.y - a.y * b.x;
}
constexpr Vec turned_left(const Vec& a) {
    return {-a.y, a.x};
}
constexpr double squared(const Vec& a) {
    return along(a, a);
}
inline double norm(const Vec& a) {
    return std::sqrt(squared(a));
}
/// At least the length and at most 1.42 times it, for tolerances.
inline double rough_norm(const Vec& a) {
    return std::abs(a.x) + std::abs(a.y);
}
/// From 0 to pi.
inline double angle_between(const Vec& a, const Vec& b) {
    return std::atan2(std::abs(leftward(a, b)), along(a, b));
}

/// How far along the segment from `a` to `b`, from 0 to 1, its nearest point lies.
inline double nearest_share(const Vec& point, const Vec& a, const Vec& b) {
    const double whole = squared(b - a);
    return whole == 0 ? 0 : std::clamp(along(point - a, b - a) / whole, 0.0, 1.0);
}
inline Vec nearest_on_segment(const Vec& point, const Vec& a, const Vec& b) {
    return a + (b - a) * nearest_share(point, a, b);
}
inline double squared_distance(const Vec& point, const Vec& a, const Vec& b) {
    return squared(point - nearest_on_segment(point, a, b));
}
/// The same as comparing that with a limit, but with no division.
inline bool is_within(const Vec& point, const Vec& a, const Vec& b, double squared_limit) {
    const double ahead = along(point - a, b - a);
    const double aside = leftward(b - a, point - a);
    const double whole = squared(b - a);
    return ahead <= 0       ? squared(point - a) < squared_limit
           : ahead >= whole ? squared(point - b) < squared_limit
                            : aside * aside < squared_limit * whole;
}
/// Where a line meets the segment from `a` to `b`, kept within it; `a` if the two are parallel.
inline Vec meeting_point(const Vec& origin, const Vec& direction, const Vec& a, const Vec& b) {
    const double steepness = leftward(direction, b - a);
    return steepness == 0 ? a : a + (b - a) * std::clamp(leftward(direction, origin - a) / steepness, 0.0, 1.0);
}

} // namespace navcheck
