#include "geometry/vectors.hpp"
#include "navmesh/grounded_positions.hpp"
#include "navmesh/refusal.hpp"
#include "navmesh/section_parts.hpp"

#include <algorithm>

namespace navcheck {

std::vector<Link> located_links(const Document& document, const Links& twins) {
    std::size_t listed = 0;
    std::ranges::for_each(off_mesh_sections(document.tree),
                          [&](const OffMeshSection& section) { listed += section.connections.size(); });
    if (const std::size_t sound = off_mesh_connections(document).size(); listed != sound) {
        refuse(FailureKind::structure, "{} off-mesh connections name end points that do not exist", listed - sound);
    }
    if (count_links(document) == 0) {
        return {};
    }
    std::vector<Link> located = ground_links(document, twins, find_islands(document.mesh, twins), StrayEnd::no_face);
    for (const Link& link : located) {
        for (const GroundPoint& end : {link.from, link.to}) {
            if (!end.face) {
                refuse(FailureKind::structure, "the off-mesh end point at ({}, {}) lies on no face", end.at.x,
                       end.at.y);
            }
        }
    }
    return located;
}

Result<std::vector<Link>> locate_off_mesh_connections(const Document& document) {
    return guarded([&] {
        // Most meshes have no link, and need not be linked to learn that.
        return located_links(document, count_links(document) == 0 ? Links{GroundMesh{}} : Links{document.mesh});
    });
}

} // namespace navcheck
