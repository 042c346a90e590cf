#pragma once

#include "formats/detour/tile_data.hpp"
#include "geometry/height_field.hpp"

#include <navcheck/geometry.hpp>

namespace navcheck {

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

} // namespace navcheck
