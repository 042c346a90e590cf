#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_orphan_vertex(RuleContext& context) {
    const std::span<const HalfEdgeId> edges = context.links().vertex_edges();
    for (const VertexId id : context.mesh().vertex_ids()) {
        if (!edges[id.index()]) {
            context.report(id, [&] { return Remark{say("{} is used by no face", id)}; });
        }
    }
}

} // namespace

Rule rules::orphan_vertex() {
    return {.name = "orphan-vertex",
            .severity = Severity::error,
            .summary = "A vertex is used by no face.",
            .explanation = "Every vertex must be a corner of at least one face. Orphans are usually left over from "
                           "faces that were deleted.",
            .remedy = "Delete loose vertices before exporting. Removing one by hand renumbers all that follow it.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, {{0, 1, 2}}),
            .check = check_orphan_vertex};
}

} // namespace navcheck
