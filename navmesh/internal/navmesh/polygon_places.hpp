#pragma once

// How messages name and place the parts of a PolygonMesh.

#include <navcheck/polygon_mesh.hpp>

namespace navcheck {

/// With every digit that a float has, and no more.
std::string float_text(double value);
/// Such a place is given with every digit, since a crack in floats can be in the last one.
inline bool is_on_polygons(const Place& place) {
    return place.polygon || !place.tile.empty() || !place.region.empty();
}
/// "(x, y, z)" or, in a plane, "(x, y)".
std::string own_text(const PolygonMesh& mesh, const Point& own);
/// "polygon 3 of tile (5, 0)".
std::string polygon_text(const PolygonMesh& mesh, PolygonId polygon);
/// "edge 1 of polygon 3 of tile (5, 0)".
std::string edge_text(const PolygonMesh& mesh, PolygonEdgeId edge);
/// "from (x, y, z) to (x, y, z)".
std::string ends_text(const PolygonMesh& mesh, PolygonEdgeId edge);

std::optional<std::uint64_t> offset_of(const PolygonMesh& mesh, PolygonId polygon);
/// Fills in the polygon, and its tile or region.
void name_polygon(const PolygonMesh& mesh, PolygonId polygon, Place& place);
/// A remark at a point in the file's own coordinates, unless that is not finite.
Remark remark_at(const PolygonMesh& mesh, const std::optional<Point>& own, std::string message, std::string detail);
/// A remark at the middle of a polygon, or of an edge.
Remark remark_on(const PolygonMesh& mesh, PolygonId polygon, std::string message, std::string detail = {});
Remark remark_on(const PolygonMesh& mesh, PolygonEdgeId edge, std::string message, std::string detail = {});

} // namespace navcheck
