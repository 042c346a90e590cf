#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_polygon_flat(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    PolygonOutline outline;
    for (const PolygonId polygon : mesh.polygon_ids()) {
        const bool is_short = mesh.state(polygon) == PolygonState::too_few_corners;
        if (is_short || (mesh.is_ground(polygon) && outline.of(mesh, polygon).is_flat())) {
            context.report({}, [&] {
                return remark_on(mesh, polygon,
                                 say("{} has {}", polygon_text(mesh, polygon),
                                     is_short ? "fewer than three corners" : "no area from above"));
            });
        }
    }
}

} // namespace

Rule rules::polygon_flat() {
    return {.name = "polygon-flat",
            .summary = "A polygon has no area from above, or fewer than three corners.",
            .explanation = "Its corners are in line as far as a float can tell. The engine loads it without a word, "
                           "and may find no height or direction on it. A polygon that is merely thin is sound.",
            .remedy = "Run `navcheck fix`, which removes it and keeps its neighbours connected.",
            .check = check_polygon_flat};
}

} // namespace navcheck
