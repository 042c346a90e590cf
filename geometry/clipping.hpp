#pragma once

#include "geometry/vectors.hpp"

#include <span>
#include <vector>

// Convex polygons, clockwise from above. Heights ride along, so a piece of a face stays in that face's plane.
namespace navcheck {

/// One step of Sutherland and Hodgman's clipping, which goes once round a convex polygon of `size` corners. `excess(k)`
/// is how far corner k lies beyond a line or a plane. It calls `corner(k, its excess)` for each corner in turn and,
/// where the edge that follows passes from one side to the other, `crossing(k, the next corner, the share of the way
/// there)`.
template <class Excess, class Corner, class Crossing>
void cut_convex(std::size_t size, Excess excess, Corner corner, Crossing crossing) {
    for (std::size_t k = 0; k < size; ++k) {
        const std::size_t after = k + 1 == size ? 0 : k + 1;
        const double here = excess(k);
        const double there = excess(after);
        corner(k, here);
        if ((here < 0 && there > 0) || (here > 0 && there < 0)) {
            crossing(k, after, here / (here - there));
        }
    }
}

/// The part where a linear function of the place is not positive.
template <class Excess>
std::vector<Point> part_where(std::span<const Point> polygon, Excess excess) {
    std::vector<Point> kept;
    cut_convex(
        polygon.size(), [&](std::size_t k) { return excess(polygon[k]); },
        [&](std::size_t k, double over) {
            if (over <= 0) {
                kept.push_back(polygon[k]);
            }
        },
        [&](std::size_t k, std::size_t after, double share) {
            kept.push_back(polygon[k] + (polygon[after] - polygon[k]) * share);
        });
    return kept;
}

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
