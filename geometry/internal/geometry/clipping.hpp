#pragma once

#include "geometry/vectors.hpp"

#include <span>
#include <vector>

// Convex polygons, clockwise from above. Heights ride along, so a piece of a face stays in that face's plane.
namespace navcheck {

/// The part that lies to the right of the line from a to b.
std::vector<Point> clip_to_right_of(std::span<const Point> polygon, const Point& a, const Point& b);
double polygon_area(std::span<const Point> polygon);

/// No corner lies to the right of the line from a to b.
inline bool all_left_of(const Vertex& a, const Vertex& b, const Triangle& corners) {
    return std::ranges::all_of(corners, [&](const Vertex& corner) { return cross(a, b, corner) >= 0; });
}
/// Exact: an edge of one clockwise face has the whole of the other outside it.
bool share_no_area(const Triangle& a, const Triangle& b);
/// The piece of the clockwise face `a` that the clockwise face `b` covers from above. Empty if they share no area.
std::vector<Point> common_piece(const Triangle& a, const Triangle& b);
/// Up to three pieces that together are the polygon without a clockwise face.
std::vector<std::vector<Point>> pieces_outside(std::vector<Point> polygon, const Triangle& face);

/// The same corners, clockwise.
inline Triangle turned_up(Triangle corners) {
    if (cross(corners) > 0) {
        std::swap(corners[0], corners[1]);
    }
    return corners;
}

} // namespace navcheck
