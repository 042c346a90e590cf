#pragma once

#include "base/refusal.hpp"
#include "geometry/vectors.hpp"

#include <navcheck/document.hpp>

#include <span>

namespace navcheck {

inline void require_sound(const Placement& placement) {
    if (!(placement.scale > 0 && std::isfinite(placement.scale) && is_finite(placement.offset))) {
        refuse(FailureKind::bad_value, "the scale must be positive, and it and the offset finite");
    }
}

/// A file's own coordinates with z up, and nothing scaled or rounded.
inline Point upright(const Placement& placement, const Point& own) {
    if (placement.axes == Axes::plane_y_down) {
        return {own.x, -own.y, 0};
    }
    return placement.axes == Axes::space && placement.up == UpAxis::y ? Point{own.x, -own.z, own.y} : own;
}

inline Point to_mesh_units(const Placement& placement, Point at) {
    at.x = placement.mirror ? -at.x : at.x;
    at = upright(placement, at) * placement.scale + placement.offset;
    // Where the offset cancels a height, a float would keep the rounding error that is left.
    at.z = std::abs(at.z) < std::abs(placement.offset.z) * 1e-14 ? 0 : at.z;
    return at;
}

inline Point to_source_units(const Placement& placement, const Point& position) {
    const Point moved = position - placement.offset;
    const Point at{(placement.mirror ? -moved.x : moved.x) / placement.scale, moved.y / placement.scale,
                   moved.z / placement.scale};
    // Adding zero turns minus zero into zero.
    if (placement.axes != Axes::space) {
        return upright(placement, {at.x, at.y, 0}) + Point{};
    }
    return (placement.up == UpAxis::y ? Point{at.x, at.z, -at.y} : at) + Point{};
}

inline Point to_world(const Pose& pose, const Point& own) {
    return pose.x * own.x + pose.y * own.y + pose.z * own.z + pose.origin;
}

inline Point from_world(const Pose& pose, const Point& at) {
    const Point moved = at - pose.origin;
    return {dot(pose.x, moved), dot(pose.y, moved), dot(pose.z, moved)};
}

/// The pose of one space in another, where both are given in the world.
inline Pose seen_from(const Pose& space, const Pose& pose) {
    const Pose turn{space.x, space.y, space.z};
    return {from_world(turn, pose.x), from_world(turn, pose.y), from_world(turn, pose.z),
            from_world(space, pose.origin)};
}

/// Whether a space's y is within 30 degrees of the other's, so that floors in it are floors in the other too.
inline bool is_nearly_upright(const Pose& pose) {
    return pose.y.y > 0.866;
}

/// From a file's own coordinates to those that its user knows.
inline Point as_known(const Placement& placement, const Point& own) {
    return placement.world ? to_world(*placement.world, own) + Point{} : own;
}

/// From mesh units to those, and back.
inline Point to_known_units(const Placement& placement, const Point& position) {
    return as_known(placement, to_source_units(placement, position));
}
inline Point from_known_units(const Placement& placement, const Point& known) {
    return to_mesh_units(placement, placement.world ? from_world(*placement.world, known) : known);
}

/// Unity's x is negated in mesh units, as its own exporters have it. So a picture is turned half way round, to have x
/// to the right as the editor does.
inline bool is_drawn_turned(const Placement& placement) {
    return placement.world.has_value();
}

/// True when a source polygon, in its own order, runs clockwise round its front once it is placed.
inline bool is_clockwise_as_listed(const Placement& placement) {
    return placement.flip != placement.mirror;
}

/// Calls `visit(polygon, its indices)`.
template <class Visit>
void for_each_polygon(const Polygons& polygons, Visit&& visit) {
    std::size_t first = 0;
    for (std::size_t polygon = 0; polygon < polygons.sizes.size(); first += polygons.sizes[polygon++]) {
        visit(polygon, std::span{polygons.indices}.subspan(first, polygons.sizes[polygon]));
    }
}

} // namespace navcheck
