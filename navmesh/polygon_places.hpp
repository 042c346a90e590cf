#pragma once

// How messages name and place the parts of a PolygonMesh.

#include "base/say.hpp"

#include <navcheck/document.hpp>

namespace navcheck {

/// Such a place is given with every digit, since a crack in floats can be in the last one.
inline bool is_on_polygons(const Place& place) {
    return place.polygon || !place.tile.empty() || !place.region.empty();
}
/// "(x, y, z)" or, in a plane, "(x, y)".
Message own_text(const PolygonMesh& mesh, const Point& own);
/// "polygon 3 of tile (5, 0)".
Message polygon_text(const PolygonMesh& mesh, PolygonId polygon);
/// "edge 1 of polygon 3 of tile (5, 0)".
Message edge_text(const PolygonMesh& mesh, PolygonEdgeId edge);
/// "from (x, y, z) to (x, y, z)".
Message ends_text(const PolygonMesh& mesh, PolygonEdgeId edge);

std::optional<std::uint64_t> offset_of(const PolygonMesh& mesh, PolygonId polygon);
/// Fills in the polygon, and its tile or region.
void name_polygon(const PolygonMesh& mesh, PolygonId polygon, Place& place);
/// A remark as a finding of one of the built-in rules, whose severity the check fills in.
inline Finding finding_of(std::string rule, Remark remark) {
    return {std::move(remark), std::move(rule)};
}
/// A remark at a point in the file's own coordinates, unless that is not finite.
Remark remark_at(const PolygonMesh& mesh, const std::optional<Point>& own, Message message, Message detail);
/// A remark at the middle of a polygon, or of an edge.
Remark remark_on(const PolygonMesh& mesh, PolygonId polygon, Message message, Message detail = {});
Remark remark_on(const PolygonMesh& mesh, PolygonEdgeId edge, Message message, Message detail = {});
/// Names another edge that is involved, for pictures to mark.
void add_edge(Remark& remark, const PolygonMesh& mesh, PolygonEdgeId edge);
/// Says of a remark on a polygon that, in a cell, its fault lies in the tile itself.
Remark of_its_tile(Remark remark, std::uint32_t fault = 0);

} // namespace navcheck
