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
