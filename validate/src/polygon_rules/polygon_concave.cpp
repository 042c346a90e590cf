#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_polygon_concave(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    PolygonOutline outline;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (!mesh.is_ground(polygon) || mesh.size(polygon) == 3 || outline.of(mesh, polygon).is_flat()) {
            continue;
        }
        if (const std::optional<std::uint32_t> corner = outline.reflex_corner(); corner || outline.winds_twice()) {
            context.report({}, [&] {
                return remark_on(mesh, polygon, polygon_text(mesh, polygon) + " is not convex",
                                 corner ? say("it turns the other way at corner {}, {}", *corner,
                                              own_text(mesh, mesh.start(mesh.edge(polygon, *corner))))
                                        : "its outline crosses itself");
            });
        }
    }
}

} // namespace

Rule rules::polygon_concave() {
    return {.name = "polygon-concave",
            .summary = "A polygon is not convex, or crosses itself.",
            .explanation = "The engine takes any two points of a polygon to see each other, so paths cut across the "
                           "dent. A straight corner is sound.",
            .remedy = "Cut it into convex pieces. `navcheck fix` writes triangles.",
            .check = check_polygon_concave};
}

} // namespace navcheck
