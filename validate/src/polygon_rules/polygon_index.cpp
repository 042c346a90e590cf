#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

Message bad_corner_text(const PolygonMesh& mesh, PolygonId polygon) {
    for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
        const std::uint32_t vertex = mesh.corners[mesh.edge(polygon, k).index()];
        if (vertex >= mesh.vertices.size() || !is_finite(mesh.vertices[vertex])) {
            return say("corner {} of {} {}", k, polygon_text(mesh, polygon),
                       vertex >= mesh.vertices.size() ? "names a vertex that does not exist" : "is not finite");
        }
    }
    return {};
}

std::string lost_polygons_text(const PolygonMesh& mesh, PolygonId polygon) {
    std::size_t lost = 0;
    const PolygonGroup& group = mesh.group(polygon);
    for (PolygonId later{polygon.index() + 1}; later.index() < mesh.states.size() && &mesh.group(later) == &group;
         later = PolygonId{later.index() + 1}) {
        if (mesh.state(later) == PolygonState::bad_corner || mesh.is_ground(later)) {
            break;
        }
        lost += mesh.state(later) == PolygonState::after_bad_corner ? 1U : 0U;
    }
    return lost == 0 ? "" : fmt::format("Godot also drops the {} after it", count_text(lost, "sound polygon"));
}

void check_polygon_index(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.state(polygon) == PolygonState::bad_corner) {
            context.report({}, [&] {
                return remark_on(mesh, polygon, bad_corner_text(mesh, polygon), lost_polygons_text(mesh, polygon));
            });
        }
    }
}

} // namespace

Rule rules::polygon_index() {
    return {.name = "polygon-index",
            .severity = Severity::error,
            .summary = "A corner of a polygon does not exist, or is not finite.",
            .explanation = "Detour and Polyanya read outside their arrays. Godot prints \"Corrupted navigation mesh "
                           "set on region\", and drops that polygon and all later ones of the region.",
            .remedy =
                "Bake or export the mesh again. Where the corner belongs cannot be guessed, so `navcheck fix` refuses.",
            .check = check_polygon_index};
}

} // namespace navcheck
