#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_t_junction(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    std::vector<bool> reported(mesh.vertex_count());
    for (const Join& join : analysis_of(context).joins_for("t-junction").t_junctions) {
        const VertexId vertex = mesh.start(join.corner);
        if (reported[vertex.index()]) {
            continue;
        }
        reported[vertex.index()] = true;
        context.report(vertex, [&] {
            return Remark{.message =
                              say("{} lies part of the way along {}, which has no vertex there", vertex, join.other),
                          .detail = say("{} runs against that edge and cannot be connected to it", join.edge),
                          .related = {join.edge, join.other}};
        });
    }
}

} // namespace

Rule rules::t_junction() {
    return {.name = "t-junction",
            .summary = "An edge ends part of the way along another.",
            .explanation =
                "An external edge runs against part of another, level and within `--gap`, and ends more than "
                "`--gap` from both of its ends. A doorway in a long wall is the usual case. Only whole edges "
                "can be connected.",
            .remedy = "Split the long edge at that vertex and weld, or run `navcheck fix --join`.",
            .example = example_xml({{0, 0}, {0, 100}, {80, 50}, {0, 30}, {-60, 50}, {0, 70}}, {{0, 1, 2}, {3, 4, 5}}),
            .check = check_t_junction};
}

} // namespace navcheck
