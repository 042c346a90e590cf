#include "geometry/vectors.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/refusal.hpp"
#include "navmesh/section_parts.hpp"

#include <algorithm>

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
        std::vector<OffMeshLink> located;
        if (count_links(document) == 0) {
            return located;
        }
        const Links links{document.mesh};
        for (const auto& [from, to] : ground_links(document, links, find_islands(document.mesh, links))) {
            for (const GroundedPosition& end : {from, to}) {
                if (!end.lies_on_face) {
                    refuse(FailureKind::structure, "the off-mesh end point at ({}, {}) lies on no face", end.at.x,
                           end.at.y);
                }
            }
            located.push_back(
                {from.at, to.at, located.size() < connections.size() ? connections[located.size()].penalty : 0});
        }
        return located;
    });
}

} // namespace navcheck
