#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

/// The sign of the area of a polygon that faces up, for the group that holds these polygons.
double upward_sign(const PolygonMesh& mesh, std::size_t first, std::size_t last) {
    if (mesh.placement.axes == Axes::space) {
        return mesh.lists_clockwise != mesh.placement.flip ? -1 : 1;
    }
    double area = 0;
    for (std::size_t index = first; index < last; ++index) {
        area += mesh.is_ground(PolygonId{index}) ? signed_area(mesh, PolygonId{index}) : 0;
    }
    return area < 0 || (area == 0 && mesh.lists_clockwise) ? -1 : 1;
}

void check_polygon_winding(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    PolygonOutline outline;
    for (std::size_t group = 0; group < mesh.groups.size(); ++group) {
        const std::size_t first = mesh.groups[group].first.index();
        const std::size_t last =
            group + 1 < mesh.groups.size() ? mesh.groups[group + 1].first.index() : mesh.states.size();
        const double upward = upward_sign(mesh, first, last);
        for (std::size_t index = first; index < last; ++index) {
            const PolygonId polygon{index};
            if (mesh.is_ground(polygon) && upward * signed_area(mesh, polygon) < 0) {
                context.report({}, [&] {
                    return remark_on(mesh, polygon, polygon_text(mesh, polygon) + " faces down",
                                     outline.of(mesh, polygon).is_flat() ? "its corners are all but in line" : "");
                });
            }
        }
    }
}

} // namespace

Rule rules::polygon_winding() {
    return {
        .name = "polygon-winding",
        .summary = "A polygon faces down.",
        .explanation =
            "Its corners are listed the wrong way round, or the surface is folded over there. The engine joins it all "
            "the same, but takes its left for its right. In 2D, most of a region's area decides which way is right.",
        .remedy = "Reverse it or bake again, or run `navcheck fix`.",
        .check = check_polygon_winding};
}

} // namespace navcheck
