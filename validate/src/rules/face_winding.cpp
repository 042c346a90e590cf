#include "base/say.hpp"
#include "rules/rule_kit.hpp"

namespace navcheck {
namespace {

Remark describe_winding(const detail::Analysis& analysis, FaceId face) {
    const bool clockwise = analysis.downward == FaceShape::clockwise;
    Remark remark{say("{} faces down: its corners run {}clockwise from above", face, clockwise ? "" : "counter-"),
                  corners_text(analysis.mesh, face)};
    // A face whose edge agrees with an upward neighbour lies on top of it, and reversing it would cure nothing.
    for (const HalfEdgeId edge : half_edges(face)) {
        if (const HalfEdgeId twin = analysis.links.twin(edge);
            twin && analysis.shape(face_of(twin)) == analysis.upward) {
            remark.message = say("{} faces down: it is folded back over {}, covering an area of {}", face,
                                 face_of(twin), Area{area_from_above(analysis.mesh.triangle(face))});
            remark.related = {face_of(twin)};
            break;
        }
    }
    return remark;
}

void check_face_winding(RuleContext& context) {
    const detail::Analysis& analysis = analysis_of(context);
    if (analysis.upward == FaceShape::clockwise && analysis.odd_faces().empty()) {
        return;
    }
    for (const FaceId face : analysis.mesh.face_ids()) {
        if (analysis.is_reversed(face)) {
            context.report(face, [&] { return describe_winding(analysis, face); });
        }
    }
}

} // namespace

Rule rules::face_winding() {
    return {.name = "face-winding",
            .severity = Severity::error,
            .summary = "A face points downwards.",
            .explanation =
                "Seen from above, with x to the right and y up the page, a face's corners must run clockwise: "
                "`(b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x)` is negative. Either the corners are listed the wrong way "
                "round, or the face is a fold: a corner has crossed the opposite edge, so that the face lies back over "
                "its neighbour.\n\n"
                "The engine's manual lists (20,30) (10,50) (20,40) as a face that points down, although it is "
                "clockwise. That contradicts the manual's own wording, its XML example and meshes that the engine has "
                "saved, so navcheck follows those and accepts the face. `--winding ccw` reports by the opposite rule.",
            .remedy = "Reverse a face that is listed the wrong way round. For a fold, move the corner back or flip the "
                      "edge that it crossed.",
            .example =
                example_xml({{0, 0}, {0, 100}, {100, 100}, {100, 0}}, {{0, 1, 2}, {2, 0, 3, R"(edge0Connection="0")"}}),
            .check = check_face_winding};
}

} // namespace navcheck
