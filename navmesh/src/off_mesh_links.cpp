#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/refusal.hpp"
#include "navmesh/section_parts.hpp"

namespace navcheck {

Result<std::vector<OffMeshLink>> locate_off_mesh_connections(const Document& document) {
    return guarded([&] {
        const std::vector<OffMeshConnection> connections = off_mesh_connections(document);
        std::size_t listed = 0;
        std::ranges::for_each(off_mesh_sections(document.tree),
                              [&](const OffMeshSection& section) { listed += section.connections.size(); });
        if (listed != connections.size()) {
            refuse(FailureKind::structure, "{} off-mesh connections name end points that do not exist",
                   listed - connections.size());
        }
        // Of stacked floors, the one meant is nearest in height to the nearest corner of the cell.
        const Mapping mapping{document};
        std::vector<Point> ends;
        for (const OffMeshConnection& connection : connections) {
            for (const Position& end : {connection.from, connection.to}) {
                const std::span<const Vertex> outline = mapping.outline(end.cell);
                const auto nearest = std::ranges::min_element(outline, {}, [&](const Vertex& corner) {
                    return distance_from_above(corner, {end.x, end.y});
                });
                ends.push_back(to_point({end.x, end.y, outline.empty() ? 0 : nearest->z}));
            }
        }
        const std::vector<FaceId> faces = nearest_faces(document.mesh, ends);
        std::vector<OffMeshLink> links;
        for (std::size_t index = 0; index < ends.size(); ++index) {
            if (!faces[index]) {
                refuse(FailureKind::structure, "the off-mesh end point at ({}, {}) lies on no face", ends[index].x,
                       ends[index].y);
            }
            ends[index].z = height_at(document.mesh.triangle(faces[index]), ends[index]);
            if (index % 2 == 1) {
                links.push_back({ends[index - 1], ends[index], connections[index / 2].penalty});
            }
        }
        return links;
    });
}

} // namespace navcheck
