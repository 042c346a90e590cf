#include "validate/join_geometry.hpp"

namespace navcheck {

double share_along(const Segment& segment, const Point& point) {
    const Point along = heading(segment);
    return dot(point - to_point(segment.from), along) / dot(along, along);
}

Point point_along(const Segment& segment, double share) {
    return to_point(segment.from) + (to_point(segment.to) - to_point(segment.from)) * share;
}

bool ends_meet(const Segment& a, const Segment& b, const JoinTolerance& tolerance) {
    return dot(heading(a), heading(b)) < 0 && tolerance.is_near(a.from, b.to) && tolerance.is_near(a.to, b.from);
}

bool ends_against(const Segment& edge, const Vertex& tip, const Segment& other, const JoinTolerance& tolerance) {
    // Within 45 degrees of opposite: an edge shorter than the gap is near its neighbour whichever way it points.
    if (-dot(heading(edge), heading(other)) <= std::abs(cross_product(heading(edge), heading(other)).z)) {
        return false;
    }
    const double at_tip = share_along(other, to_point(tip));
    if (at_tip <= 0 || at_tip >= 1 || distance_from_above(tip, other.from) <= tolerance.gap ||
        distance_from_above(tip, other.to) <= tolerance.gap) {
        return false;
    }
    const double at_start = share_along(other, to_point(edge.from));
    const double at_end = share_along(other, to_point(edge.to));
    const auto is_beside = [&](double share) {
        constexpr double rounding = 1e-6;
        const double shared = std::clamp(share, 0.0, 1.0);
        const Point apart = point_along(edge, (shared - at_start) / (at_end - at_start)) - point_along(other, shared);
        return length_from_above(apart) <= tolerance.gap + rounding && std::abs(apart.z) <= tolerance.level + rounding;
    };
    return is_beside(at_start) && is_beside(at_end);
}

} // namespace navcheck
