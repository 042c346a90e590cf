#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

void check_vertical_face(RuleContext& context) {
    const detail::Analysis& analysis = analysis_of(context);
    for (const FaceId face : analysis.odd_faces()) {
        if (analysis.shape(face) == FaceShape::vertical) {
            context.report(face, [&] {
                return Remark{say("{} is vertical: from above its corners are in line, and their heights span {}", face,
                                  Length{height_span(analysis.mesh.triangle(face))}),
                              corners_text(analysis.mesh, face)};
            });
        }
    }
}

} // namespace

Rule rules::vertical_face() {
    return {.name = "vertical-face",
            .severity = Severity::error,
            .summary = "A face stands upright.",
            .explanation = "The face has area in 3D, corner heights included, but none from above. It is a wall, the "
                           "riser of a step, or a thin sloping face that rounding has stood on edge.",
            .remedy = "Leave walls out. Store a step as two connected faces with `edgeNStartZ`. For a thin face, flip "
                      "its longest edge.",
            .example = example_xml({{0, 0}, {50, 60}, {100, 0}, {50, 0, 20}},
                                   {{0, 1, 2}, {0, 2, 3, R"(edge0Connection="0")"}}),
            .check = check_vertical_face};
}

} // namespace navcheck
