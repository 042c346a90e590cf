#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/carver.hpp"
#include "geometry/clipping.hpp"
#include "geometry/plane.hpp"

#include <boost/container/small_vector.hpp>

#include <bit>

// Convex polygons in space, clockwise from above, and the convex solids that they are cut with.
namespace navcheck::compare {

/// Lines this near each other are one, although a sliver between them was rounded away.
inline constexpr double hairline = 1e-3;

using Facet = std::array<Point, 3>;

/// What lies no more than `height` over the plane of a clockwise facet.
HalfSpace under(const Facet& facet, double height);
/// What lies from `below` under a clockwise facet to `above` over it.
Cutter slab_round(const Facet& facet, double below, double above, std::uint32_t tag);
/// What lies within `margin` of a polygon or a segment from above, at any height. Round the corners it takes up to 8%
/// more. The corners may run either way.
Cutter column_round(Corners corners, double margin, std::uint32_t tag = 0);
/// The same, but only within `height` of the corners' own heights.
Cutter halo_round(Corners corners, double margin, double height);

/// Spreads every bit of a number over all of them (the last step of SplitMix64).
constexpr std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}
/// Adding 0 makes -0 into 0.
inline std::uint64_t hash_from_above(const Point& at) {
    return scrambled(scrambled(std::bit_cast<std::uint64_t>(at.x + 0.0)) + std::bit_cast<std::uint64_t>(at.y + 0.0));
}

Point mean_of(Corners corners);
/// The point of a polygon that is nearest from above.
Point nearest_in(Corners corners, const Point& point);
/// True when the segment from `from` to `to` lies on the line through `a` and `b`, seen from above.
bool is_on_line(const Point& from, const Point& to, const Point& a, const Point& b);

} // namespace navcheck::compare
