#include <navcheck/polygon_mesh.hpp>

#include "navmesh/polygon_geometry.hpp"

#include <algorithm>

namespace navcheck {

PolygonId PolygonMesh::end_polygon() {
    const PolygonId polygon{states.size()};
    const std::span<const std::uint32_t> listed = std::span{corners}.subspan(first_edges.back());
    const bool has_every_corner = std::ranges::all_of(
        listed, [&](std::uint32_t vertex) { return vertex < vertices.size() && is_finite(vertices[vertex]); });
    states.push_back(listed.size() < 3  ? PolygonState::too_few_corners
                     : has_every_corner ? PolygonState::ground
                                        : PolygonState::bad_corner);
    first_edges.push_back(static_cast<std::uint32_t>(corners.size()));
    owners.resize(corners.size(), polygon);
    twins.resize(corners.size());
    return polygon;
}

const PolygonGroup& PolygonMesh::group(PolygonId polygon) const {
    return *std::prev(std::ranges::upper_bound(groups, polygon, {}, &PolygonGroup::first));
}

PolygonInfo measure(const PolygonMesh& mesh) {
    PolygonInfo info;
    DisjointSets islands = polygon_islands(mesh);
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.is_ground(polygon)) {
            ++info.polygon_count;
            info.island_count += islands.is_root(polygon.index()) ? 1U : 0U;
            info.area += std::abs(signed_area(mesh, polygon)) * mesh.placement.scale * mesh.placement.scale;
        }
    }
    return info;
}

} // namespace navcheck
