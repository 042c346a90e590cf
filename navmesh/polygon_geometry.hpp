#pragma once

#include "base/disjoint_sets.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/placement.hpp"

#include <navcheck/document.hpp>

#include <array>

namespace navcheck {

/// From above, in the file's units: positive if the corners are listed counter-clockwise. They must exist.
double signed_area(const PolygonMesh& mesh, PolygonId polygon);
/// The same before a scene turned it.
double stored_area(const PolygonMesh& mesh, PolygonId polygon);
/// Corner k from above, as it is stored.
inline Vec stored_corner(const PolygonMesh& mesh, PolygonId polygon, std::uint32_t k) {
    const std::vector<Point>& vertices = mesh.stored_vertices.empty() ? mesh.vertices : mesh.stored_vertices;
    return from_above(upright(mesh.placement, vertices[mesh.corners[mesh.edge(polygon, k).index()]]));
}
/// The mean of the corners that exist, in the file's units.
std::optional<Point> own_centre(const PolygonMesh& mesh, PolygonId polygon);

/// Its flags, or the layers of its region.
inline std::uint32_t layers_of(const PolygonMesh& mesh, PolygonId polygon) {
    return mesh.flags.empty() ? mesh.group(polygon).layers : mesh.flags[polygon.index()];
}

/// Each starts at the vertex at which the other ends, as nearly all twins do.
inline bool share_their_ends(const PolygonMesh& mesh, PolygonEdgeId edge, PolygonEdgeId other) {
    return mesh.corners[edge.index()] == mesh.corners[mesh.next(other).index()] &&
           mesh.corners[other.index()] == mesh.corners[mesh.next(edge).index()];
}
bool heads_opposite(const PolygonMesh& mesh, PolygonEdgeId edge, PolygonEdgeId other);
/// Whether two edges with about the same ends run opposite ways.
inline bool runs_opposite(const PolygonMesh& mesh, PolygonEdgeId edge, PolygonEdgeId other) {
    return share_their_ends(mesh, edge, other) || heads_opposite(mesh, edge, other);
}

/// A link whose radius is in the file's units, as the engine attaches it: to two polygons, at two points in the file's
/// own coordinates. The result is in mesh units.
Link attached_link(const PolygonMesh& mesh, Link link, const std::array<PolygonId, 2>& polygons,
                   const std::array<Point, 2>& ends);

/// The polygons, in the sets that twins and contacts between ground join.
/// If `counts` is given, it chooses the contacts.
DisjointSets polygon_islands(const PolygonMesh& mesh, bool (*counts)(const EdgeContact&) = nullptr);

/// Whether a point in the coordinates of the polygons is in an obstacle, or within `slack` of each of its sides.
bool covers(const Obstacle& obstacle, const Point& at, double slack = 0);
Box box_of(const Obstacle& obstacle);

/// The box of a polygon's corners, which must exist.
Box box_of(const PolygonMesh& mesh, PolygonId polygon);

} // namespace navcheck
