#include "navmesh/mesh_info.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/islands.hpp"
#include "navmesh/section_parts.hpp"
#include "navmesh/topology.hpp"

#include <cmath>
#include <limits>

namespace navcheck {

std::optional<Bounds> bounds_of(const GroundMesh& mesh) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    Bounds bounds{{unbounded, unbounded, unbounded}, {-unbounded, -unbounded, -unbounded}};
    const auto include = [&](const Vertex& at) {
        if (std::isfinite(at.z)) {
            bounds = {lowest(bounds.min, to_point(at)), highest(bounds.max, to_point(at))};
        }
    };
    std::vector<std::uint8_t> is_used(mesh.vertex_count());
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (!mesh.contains(mesh.start(edge))) {
            continue;
        }
        if (mesh.corner_height(edge)) {
            include(mesh.corner(edge));
        } else {
            is_used[mesh.start(edge).index()] = 1;
        }
    }
    for (const VertexId vertex : mesh.vertex_ids()) {
        if (is_used[vertex.index()] != 0) {
            include(mesh.vertex(vertex));
        }
    }
    return is_finite(bounds.min) ? std::optional{bounds} : std::nullopt;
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
