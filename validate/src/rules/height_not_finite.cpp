#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

std::string_view why_not_finite(float height) {
    return std::isnan(height) ? "is not a number (NaN)" : "is infinite, or too big for a 32-bit float";
}

void check_height_not_finite(RuleContext& context) {
    const GroundMesh& mesh = context.mesh();
    for (const VertexId id : mesh.vertex_ids()) {
        if (const float z = mesh.vertex(id).z; !std::isfinite(z)) {
            context.report(id, [&] { return Remark{say("the height of {} {}", id, why_not_finite(z))}; });
        }
    }
    for (const HalfEdgeId edge : IdRange<HalfEdgeId>{mesh.corner_heights().values.size()}) {
        if (const float z = mesh.corner_height(edge).value_or(0); !std::isfinite(z)) {
            context.report(edge, [&] { return Remark{say("the start height of {} {}", edge, why_not_finite(z))}; });
        }
    }
}

} // namespace

Rule rules::height_not_finite() {
    return {.name = "height-not-finite",
            .severity = Severity::error,
            .summary = "A height is NaN or infinite.",
            .explanation = "`z` and `edgeNStartZ` are 32-bit floats and must be finite. The faces at such a corner are "
                           "not judged for area or winding.",
            .remedy =
                "Give the corner a real height. Look in the exporter for a division by zero or a transform with a "
                "scale of 0.",
            .example = example_xml({{0, 0}, {0, 100}, {100, 0}}, {{0, 1, 2, R"(edge1StartZ="NaN")"}}),
            .check = check_height_not_finite};
}

} // namespace navcheck
