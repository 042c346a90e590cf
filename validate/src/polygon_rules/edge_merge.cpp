#include "base/say.hpp"
#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_edge_merge(RuleContext& context) {
    const PolygonMesh& mesh = polygons_of(context);
    for (const RefusedEdge& refused : mesh.refused_edges) {
        context.report({}, [&] {
            const auto [first, second] = refused.holders;
            return remark_on(mesh, refused.edge,
                             say("Godot refuses {}: {} and {} already join the same two cells",
                                 edge_text(mesh, refused.edge), edge_text(mesh, first), edge_text(mesh, second)),
                             say("it runs {}, and they run {} and {}", ends_text(mesh, refused.edge),
                                 ends_text(mesh, first), ends_text(mesh, second)));
        });
    }
}

} // namespace

Rule rules::edge_merge() {
    return {.name = "edge-merge",
            .severity = Severity::error,
            .summary = "More than two edges fall on the same two cells of Godot's grid.",
            .explanation = "Godot stores no neighbours. It rounds both ends of every edge down to a grid, and joins "
                           "the first two edges that then agree. Each further one is left as a wall, and counted in "
                           "\"Navigation region synchronization had N edge error(s)\" or \"More than 2 edges\". The "
                           "cause is a polygon that is there twice, or one that is thinner than the grid. By default "
                           "the grid is 0.025 (0.1 in 2D), and 0.25 (1 in 2D) before Godot 4.6.",
            .remedy = "Run `navcheck fix -o NAME.tres`, with `--object` for one region of a scene. Between regions, "
                      "delete or move the one that lies over another.",
            .check = check_edge_merge};
}

} // namespace navcheck
