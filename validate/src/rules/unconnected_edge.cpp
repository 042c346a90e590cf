#include "rules/rule_kit.hpp"

#include "base/say.hpp"

namespace navcheck {
namespace {

void check_unconnected_edge(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    for (const Join& join : analysis_of(context).joins_for("unconnected-edge").unconnected_edges) {
        context.report(join.edge, [&] {
            const double rise = rise_between(mesh, join.edge, join.other);
            return Remark{.message = say("{} lies along {}, but is not connected to it", join.edge, join.other),
                          .detail = say("from {} to {}{}", mesh.corner(join.edge), mesh.corner(next(join.edge)),
                                        rise == 0 ? "" : say(", with a step of {}", Length{rise})),
                          .related = {join.other},
                          .position = between_edges(mesh, join.edge, join.other)};
        });
    }
}

} // namespace

Rule rules::unconnected_edge() {
    return {.name = "unconnected-edge",
            .summary = "Two floors meet along an edge and are not connected.",
            .explanation = "Two external edges have the same ends from above, run opposite ways and are level. The "
                           "floors look joined, but to the engine there is a wall between them.",
            .remedy = "Weld the seam, or run `navcheck fix --join`. If it is meant as a thin wall, leave it.",
            .example = example_xml({{0, 0}, {0, 100}, {80, 50}, {0, 0}, {-80, 50}, {0, 100}}, {{0, 1, 2}, {3, 4, 5}}),
            .check = check_unconnected_edge};
}

} // namespace navcheck
