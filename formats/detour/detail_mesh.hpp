#pragma once

#include "formats/detour/tile_data.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/height_field.hpp"
#include "geometry/plane.hpp"

#include <navcheck/document.hpp>

namespace navcheck {

/// Seen so that Detour's polygons run counter-clockwise.
inline Vec on_plan(const Point& at) {
    return {at.z, at.x};
}

/// The heights of one polygon. Points are Detour's, with y up.
struct DetailMesh {
    /// The polygon's corners, and then its own vertices.
    std::vector<Point> points;
    std::size_t corner_count = 0;
    std::vector<TileDetailTriangle> triangles{};

    /// Whether the triangles cover the polygon once, with its outline marked.
    [[nodiscard]] bool fits() const;
};

std::vector<TileDetailTriangle> detail_triangles_of(const HeightField& field);

/// A detail mesh for a convex polygon that follows those of the polygons whose ground it has.
DetailMesh detail_mesh_like(std::vector<Point> corners, std::span<const DetailMesh> earlier);

// These three are for a polygon that is ground, in a mesh that has detail meshes.

/// Its triangles are marked where they lie on its outline.
DetailMesh detail_mesh_of(const PolygonMesh& mesh, PolygonId polygon);
Box box_with_detail(const PolygonMesh& mesh, PolygonId polygon);
/// The point that is nearest from above, at the height of the detail mesh.
Point nearest_on_detail(const PolygonMesh& mesh, PolygonId polygon, const Point& point);

} // namespace navcheck
