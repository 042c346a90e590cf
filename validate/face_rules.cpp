// The errors of single vertices and faces.

#include "base/say.hpp"
#include "validate/check.hpp"
#include "validate/rule_kit.hpp"

#include <navcheck/document.hpp>

namespace navcheck {
namespace {

void check_empty_mesh(RuleContext& context) {
    if (const PolygonMesh* const polygons = context.polygons();
        polygons != nullptr && context.options().rules.profile().judges_polygons) {
        if (std::ranges::find(polygons->states, PolygonState::ground) == polygons->states.end() &&
            !is_wholly_unbaked(check_of(context).findings.level().file())) {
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

void check_coordinate_range(RuleContext& context) {
    // An engine that takes floats has no range of its own, so its ground need not be made unless one was given.
    if (const ValidateOptions& options = context.options();
        options.rules.profile().judges_polygons && options.max_coord.value_or(largest_max_coord) >= largest_max_coord) {
        return;
    }
    const GroundMesh& mesh = context.mesh();
    const std::int32_t limit = analysis_of(context).max_coord;
    for (const VertexId id : mesh.vertex_ids()) {
        const Vertex& vertex = mesh.vertex(id);
        if (in_range(vertex, limit)) {
            continue;
        }
        context.report(id, [&] {
            const std::string x = in_range({vertex.x, 0}, limit) ? "" : "x = " + held_number_text(vertex.x);
            const std::string y = in_range({0, vertex.y}, limit) ? "" : "y = " + held_number_text(vertex.y);
            return Remark{fmt::format("vertex {0} has {1}{2}{3}, outside the range -{4} to {4}", id.index(), x,
                                      x.empty() || y.empty() ? "" : " and ", y, limit)};
        });
    }
}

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

void check_orphan_vertex(RuleContext& context) {
    const std::span<const HalfEdgeId> edges = context.links().vertex_edges();
    for (const VertexId id : context.mesh().vertex_ids()) {
        if (!edges[id.index()]) {
            context.report(id, [&] { return Remark{say("{} is used by no face", id)}; });
        }
    }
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

Rule rules::coordinate_range() {
    return {.name = "coordinate-range",
            .severity = Severity::error,
            .summary = "A vertex lies outside the engine's range.",
            .explanation =
                "x and y must lie between -1,500,000 and 1,500,000, both included. `--max-coord` sets another "
                "range, such as the smaller one of an evaluation build, and then holds other engines' files to it too. "
                "A number too big for any integer "
                "type is this error too, and is never wrapped. The faces at such a vertex are not judged "
                "for area or winding.",
            .remedy = "Move the level towards the origin, or export it at a smaller scale. A single far vertex is "
                      "usually a stray: move it back.",
            .example = example_xml({{0, 0}, {0, 2'000'000}, {100, 0}}, {{0, 1, 2}}),
            .check = check_coordinate_range};
}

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
