#pragma once

#include "geometry/vectors.hpp"
#include "geometry/winding_sweep.hpp"

#include <navcheck/geometry.hpp>

#include <vector>

namespace navcheck {

struct JoinTolerance {
    double gap = 0;
    /// Heights that differ by no more than this are level.
    double level = 0;

    [[nodiscard]] bool is_near(const Vertex& a, const Vertex& b) const {
        return distance_from_above(a, b) <= gap &&
               std::abs(static_cast<double>(a.z) - static_cast<double>(b.z)) <= level;
    }
};

/// From its start to its end, seen from above.
inline Point heading(const Segment& segment) {
    const Point along = to_point(segment.to) - to_point(segment.from);
    return {along.x, along.y};
}

/// How far along a segment a point lies, from above: 0 at its start and 1 at its end.
double share_along(const Segment& segment, const Point& point);
Point point_along(const Segment& segment, double share);

/// The two run opposite ways between ends that are near and level.
bool ends_meet(const Segment& a, const Segment& b, const JoinTolerance& tolerance);

/// `edge` runs against part of `other`, and `tip`, one of its ends, lies beside `other` and clear of that one's ends.
bool ends_against(const Segment& edge, const Vertex& tip, const Segment& other, const JoinTolerance& tolerance);

namespace detail {
class Analysis;
} // namespace detail

/// Two external edges that look joined.
struct Join {
    /// The later edge or, for a T-junction, the one that ends against the other.
    HalfEdgeId edge;
    HalfEdgeId other;
    /// For a T-junction, the corner of `edge`'s face that lies against the other.
    HalfEdgeId corner{};
};

/// What the three join rules report: at most one entry for each edge or corner, in file order.
struct Joins {
    std::vector<Join> unconnected_edges;
    std::vector<Join> near_misses;
    std::vector<Join> t_junctions;
    bool complete = true;
};

Joins find_joins(const detail::Analysis& analysis);

} // namespace navcheck
