#include "polygon_rules/polygon_kit.hpp"

namespace navcheck {
namespace {

void check_node_transform(RuleContext& context) {
    for (const SourcePart& part : layout_of(context).parts) {
        if (!part.moved_by.empty()) {
            context.report({}, [&] {
                return remark_on_source(context, part.first_polygon,
                                        "the mesh is not stored where it stands: " + part.moved_by);
            });
        }
    }
}

} // namespace

Rule rules::node_transform() {
    return {.name = "node-transform",
            .severity = Severity::error,
            .summary = "A node moves, turns or scales the mesh.",
            .explanation = "A web loader takes the mesh's own numbers and leaves out its nodes, so agents walk "
                           "somewhere else than the level is drawn.",
            .remedy = "Apply all transforms in the editor, or run `navcheck fix --engine web -o NAME.glb`.",
            .check = check_node_transform};
}

} // namespace navcheck
