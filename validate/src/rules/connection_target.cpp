#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

Remark describe_target(const GroundMesh& mesh, HalfEdgeId edge) {
    const FaceId target = mesh.connection(edge);
    if (target == face_of(edge)) {
        return {say("{} connects to its own face", edge)};
    }
    return {say("{} connects to face {}, which does not exist", edge, held_number_text(signed_index(target))),
            index_range_text(mesh.face_count(), "faces")};
}

void check_connection_target(RuleContext& context) {
    for (const UnpairedConnection& connection : context.links().unpaired()) {
        if (connection.cause == UnpairedConnection::Cause::no_target) {
            context.report(connection.edge, [&] { return describe_target(context.mesh(), connection.edge); });
        }
    }
}

} // namespace

Rule rules::connection_target() {
    return {.name = "connection-target",
            .severity = Severity::error,
            .summary = "A connection names a face that does not exist, or its own face.",
            .explanation = "`edgeNConnection` is the number of the neighbouring face, counted from 0 in file order. It "
                           "is not the number of an edge. -1 is read as no connection.",
            .remedy = "Name the face across the edge, or remove the attribute if there is none.",
            .example =
                example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="7")"}}),
            .check = check_connection_target};
}

} // namespace navcheck
