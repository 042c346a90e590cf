#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

/// A face with a missing vertex has no shape, but may still name another vertex twice.
bool repeats_beside_missing_vertex(const detail::Analysis& analysis, FaceId face) {
    const GroundMesh& mesh = analysis.mesh;
    const VertexId repeated = has_missing_vertex(mesh, face) ? repeated_vertex(mesh, face) : VertexId{};
    const auto is_finite_corner = [&](HalfEdgeId edge) { return std::isfinite(mesh.corner_height(edge).value_or(0)); };
    return repeated && in_range(mesh.vertex(repeated), analysis.max_coord) && std::isfinite(mesh.vertex(repeated).z) &&
           std::ranges::all_of(half_edges(face), is_finite_corner);
}

Remark describe_zero_area(const GroundMesh& mesh, FaceId face) {
    if (const VertexId repeated = repeated_vertex(mesh, face)) {
        return {.message = say("{} has no area: it names {} twice", face, repeated), .related = {repeated}};
    }
    const auto [a, b, c] = mesh.triangle(face);
    return {say("{} has no area: {}", face,
                a == b || b == c || c == a ? "two of its corners are at one point" : "its corners are in line"),
            corners_text(mesh, face)};
}

void check_zero_area(RuleContext& context) {
    const detail::Analysis& analysis = analysis_of(context);
    for (const FaceId face : analysis.odd_faces()) {
        const std::optional<FaceShape> shape = analysis.shape(face);
        if (shape ? shape == FaceShape::zero_area : repeats_beside_missing_vertex(analysis, face)) {
            context.report(face, [&] { return describe_zero_area(analysis.mesh, face); });
        }
    }
}

} // namespace

Rule rules::zero_area() {
    return {.name = "zero-area",
            .severity = Severity::error,
            .summary = "A face has no area.",
            .explanation = "The face names one vertex twice, or its corners are in line in 3D. Thin faces often end up "
                           "so when x and y are rounded to whole units.",
            .remedy = "Flip the face's longest edge or merge its closest corners. Do not just delete it: it may be the "
                      "only link between two floors.",
            .example =
                example_xml({{0, 0}, {50, 60}, {100, 0}, {50, 0}}, {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="0")"}}),
            .check = check_zero_area};
}

} // namespace navcheck
