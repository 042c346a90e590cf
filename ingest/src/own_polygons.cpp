#include "own_polygons.hpp"

#include "navmesh/placement.hpp"

namespace navcheck {

PolygonMesh own_polygons(const LevelExport& level, const Placement& placement) {
    PolygonMesh mesh{.placement = placement,
                     .vertices = level.positions,
                     .groups = {{}},
                     .offsets = level.polygon_origins.offsets,
                     .name_of = level.polygon_origins.part};
    for_each_polygon(level, [&](std::size_t /*polygon*/, std::span<const std::uint32_t> corners) {
        mesh.corners.insert(mesh.corners.end(), corners.begin(), corners.end());
        mesh.end_polygon();
    });
    return mesh;
}

void follow_draft(PolygonMesh& mesh, const Draft& draft, const std::vector<bool>& kept) {
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (!kept[polygon.index()]) {
            mesh.states[polygon.index()] = PolygonState::obstacle;
        }
    }
    for (const HalfEdgeId edge : draft.mesh.half_edge_ids()) {
        if (const FaceId other = draft.mesh.connection(edge)) {
            const PolygonId from{draft.polygons[face_of(edge).index()]};
            const PolygonId to{draft.polygons[other.index()]};
            if (from != to) {
                mesh.contacts.push_back({mesh.edge(from, 0), mesh.edge(to, 0), EdgeContact::Kind::stray});
            }
        }
    }
}

} // namespace navcheck
