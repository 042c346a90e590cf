#include "rules/rule_kit.hpp"

#include <navcheck/polygon_mesh.hpp>

namespace navcheck {
namespace {

void check_empty_mesh(RuleContext& context) {
    if (const PolygonMesh* const polygons = context.document().polygons.get();
        polygons != nullptr && context.options().judges_polygons) {
        if (std::ranges::find(polygons->states, PolygonState::ground) == polygons->states.end()) {
            context.report({}, "the mesh has no polygon to walk on");
        }
        return;
    }
    if (context.mesh().face_count() != 0) {
        return;
    }
    context.report({}, [&] {
        const ElementTree& tree = context.document().tree;
        Remark remark{"the mesh has no faces"};
        if (const ElementId tris = tree.child(tree.child(ElementTree::root, "mesh3D"), "tris")) {
            remark.place.offset = tree[tris].offset;
        }
        return remark;
    });
}

} // namespace

Rule rules::empty_mesh() {
    return {.name = "empty-mesh",
            .severity = Severity::error,
            .summary = "The mesh has no faces.",
            .explanation = "A ground mesh needs at least one face. No other error is reported for a mesh with none.",
            .remedy = "Check that the floor was selected when the level was exported.",
            .example = example_xml({}, {}),
            .check = check_empty_mesh};
}

} // namespace navcheck
