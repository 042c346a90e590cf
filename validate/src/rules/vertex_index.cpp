#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_vertex_index(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    for (const FaceId face : analysis_of(context).odd_faces()) {
        for (const HalfEdgeId edge : half_edges(face)) {
            if (!mesh.contains(mesh.start(edge))) {
                context.report(edge, [&] {
                    return Remark{say("{} starts at vertex {}, which does not exist", edge,
                                      held_number_text(signed_index(mesh.start(edge)))),
                                  index_range_text(mesh.vertex_count(), "vertices")};
                });
            }
        }
    }
}

} // namespace

Rule rules::vertex_index() {
    return {.name = "vertex-index",
            .severity = Severity::error,
            .summary = "A face names a vertex that does not exist.",
            .explanation = "Vertices are numbered from 0 in file order. Connections from or to such a face are not "
                           "judged, and neither are the fans at its corners.",
            .remedy = "Correct the index. If vertices were deleted by hand, export the level again.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 100}}, {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="0")"}}),
            .check = check_vertex_index};
}

} // namespace navcheck
