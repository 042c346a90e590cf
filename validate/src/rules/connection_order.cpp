#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_connection_order(RuleContext& context) {
    if (context.document().import_record) {
        return; // Its connections are ours, and no file spells them.
    }
    const GroundMesh& mesh = context.mesh();
    HalfEdgeId first;
    std::size_t count = 0;
    for (const FaceId face : mesh.face_ids()) {
        for (const HalfEdgeId edge : half_edges(face)) {
            const FaceId target = mesh.connection(edge);
            // "None" wraps round to 0, so for a sound file this first test always fails, and is predicted.
            if (target.index() + 1 > face.index() + 1 && mesh.contains(target) && !is_broken(mesh, face) &&
                !is_broken(mesh, target)) {
                first = count++ == 0 ? edge : first;
            }
        }
    }
    if (first) {
        context.report({}, [&] {
            return Remark{.message =
                              say("{} connects to {}, which comes later in the file", first, mesh.connection(first)),
                          .detail = count_text(count, "such connection") + " in the file",
                          .related = {first}};
        });
    }
}

} // namespace

Rule rules::connection_order() {
    return {.name = "connection-order",
            .summary = "A connection names a later face.",
            .explanation = "The engine saves each connection once, on the later of its two faces. Whether it loads "
                           "others is not known. It is reported once for a file.",
            .remedy = "Declare each connection only on the later face, as `navcheck convert` does.",
            .example =
                example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, {{0, 1, 2, R"(edge2Connection="1")"}, {0, 2, 3}}),
            .check = check_connection_order};
}

} // namespace navcheck
