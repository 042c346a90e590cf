#pragma once

#include <navcheck/polygon_mesh.hpp>

#include "base/disjoint_sets.hpp"
#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"

namespace navcheck {

/// A file's own coordinates with z up, and nothing rounded.
inline Point upright(const PolygonMesh& mesh, const Point& own) {
    if (mesh.axes == Axes::plane_y_down) {
        return {own.x, -own.y, 0};
    }
    return mesh.axes == Axes::space && mesh.placement.up == UpAxis::y ? Point{own.x, -own.z, own.y} : own;
}

Point in_mesh_units(const PolygonMesh& mesh, const Point& own);
Point in_own_units(const PolygonMesh& mesh, const Point& at);

/// From above, in the file's units: positive if the corners are listed counter-clockwise. They must exist.
double signed_area(const PolygonMesh& mesh, PolygonId polygon);
/// The mean of the corners that exist, in the file's units.
std::optional<Point> own_centre(const PolygonMesh& mesh, PolygonId polygon);

/// Whether two edges with about the same ends run opposite ways.
bool runs_opposite(const PolygonMesh& mesh, PolygonEdgeId edge, PolygonEdgeId other);

/// The polygons, in the sets that twins and contacts between ground join.
DisjointSets polygon_islands(const PolygonMesh& mesh);

} // namespace navcheck
