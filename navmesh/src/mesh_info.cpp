#include <navcheck/mesh_info.hpp>

#include "geometry/vectors.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/islands.hpp"
#include "navmesh/section_parts.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {

std::optional<Bounds> bounds_of(const GroundMesh& mesh) {
    std::optional<Bounds> bounds;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (!mesh.contains(mesh.start(edge))) {
            continue;
        }
        if (const Point at = to_point(mesh.corner(edge)); is_finite(at)) {
            bounds = bounds ? Bounds{lowest(bounds->min, at), highest(bounds->max, at)} : Bounds{at, at};
        }
    }
    return bounds;
}

MeshInfo measure(const Document& document) {
    const GroundMesh& mesh = document.mesh;
    const Links links{mesh};
    MeshInfo info{.vertex_count = mesh.vertex_count(),
                  .face_count = mesh.face_count(),
                  .connection_count = static_cast<std::size_t>(std::ranges::count_if(
                                          links.twins(), [](HalfEdgeId twin) { return bool{twin}; })) /
                                      2,
                  .island_count = find_islands(mesh, links).count,
                  .bounds = bounds_of(mesh),
                  .off_mesh_connection_count = count_links(document)};
    for (const FaceId face : mesh.face_ids()) {
        if (const std::optional<std::int32_t> type = mesh.attribute(face, FaceAttribute::surface_type)) {
            ++info.surface_types[*type];
        }
        if (!has_missing_vertex(mesh, face)) {
            const Triangle corners = mesh.triangle(face);
            const bool exact =
                std::ranges::all_of(corners, [](const Vertex& at) { return in_range(at, largest_max_coord); });
            info.area += exact ? area_from_above(corners) : 0;
        }
    }
    for (const ElementId section : other_sections(document.tree)) {
        info.sections.push_back(document.tree[section].name);
    }
    return info;
}

} // namespace navcheck
