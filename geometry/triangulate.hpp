#pragma once

#include <navcheck/geometry.hpp>

#include <span>
#include <vector>

namespace navcheck {

using CornerTriple = std::array<std::uint32_t, 3>;

/// Twice the vector area of a polygon: it points to the side from which the corners run counter-clockwise.
Point polygon_normal(std::span<const Point> corners);

/// Cuts a polygon, concave or not, into triangles that turn the same way as it does. A simple polygon gives none
/// without area, even where corners are in line. One that crosses itself still gives n - 2 triangles.
std::vector<CornerTriple> triangulate(std::span<const Point> corners);

/// True when two edges of a polygon cross, as seen along its normal. Touching is not crossing.
bool crosses_itself(std::span<const Point> corners);

/// Joins clockwise holes to a counter-clockwise outline in the xy plane by bridges, giving one polygon.
/// Empty when a hole is not inside the outline.
std::vector<Point> bridge_holes(std::vector<Point> outline, std::vector<std::vector<Point>> holes);

} // namespace navcheck
