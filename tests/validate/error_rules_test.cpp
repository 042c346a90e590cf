#include "support/meshes.hpp"

#include <cmath>

namespace navcheck::test {
namespace {

Names errors_of_face(const Vertex& a, const Vertex& b, const Vertex& c) {
    return errors_of(mesh_of({a, b, c}, {{{0, 1, 2}}}));
}

Names errors_without(const GroundMesh& mesh, const std::string& rule) {
    RuleSet rules = RuleSet::errors();
    rules.disable(rule);
    return labels(validate({mesh}, {rules}));
}

} // namespace

TEST(EmptyMesh, IsTheOnlyError) {
    EXPECT_THAT(errors_of(mesh_of({{9'000'000, 0}}, {})), ElementsAre("empty-mesh"));
}

TEST(CoordinateRange, IncludesItsBounds) {
    EXPECT_THAT(errors_of_face({-1'500'000, -1'500'000}, {0, 1'500'000}, {1'500'000, 0}), IsEmpty());
    EXPECT_THAT(errors_of_face({-1'500'001, 0}, {1, 0}, {0, 1'500'001}),
                ElementsAre("coordinate-range v0", "coordinate-range v2"));
    EXPECT_EQ(validate({square()}, {.max_coord = 99}).count("coordinate-range"), 3U);
}

TEST(HeightNotFinite, CoversVerticesAndCornersAndHoldsBackTheShape) {
    EXPECT_THAT(errors_of_face({0, 0, NAN}, {1, 0}, {0, 1}), ElementsAre("height-not-finite v0"));
    GroundMesh mesh = square();
    mesh.set_corner_height(HalfEdgeId{4}, -INFINITY);
    EXPECT_THAT(errors_of(mesh), ElementsAre("height-not-finite f1e1"));
}

TEST(VertexIndex, HoldsBackConnectionsAndFansWhicheverSideDeclares) {
    for (const int face : {0, 1, 2, 3}) {
        GroundMesh mesh = wheel(5, 1000, true);
        mesh.set_start(half_edge(FaceId(face), 0), VertexId{99});
        EXPECT_THAT(errors_of(mesh), ElementsAre(label("vertex-index", half_edge(FaceId(face), 0))));
    }
    const GroundMesh declared_by_broken =
        mesh_of({{0, 0}, {0, 9}, {9, 9}, {9, 0}, {9, -9}}, {{{0, 1, 2}}, {{0, 3, 4}}, {{99, 2, 3}, {0, -1, 1}}});
    EXPECT_THAT(errors_of(declared_by_broken), ElementsAre("vertex-index f2e0"));
    EXPECT_THAT(errors_without(declared_by_broken, "vertex-index"), testing::Contains("multiple-fans v0"));
}

TEST(FaceShape, TellsFlatFromVerticalFromReversed) {
    EXPECT_THAT(errors_of_face({0, 0, 0}, {2, 4, 6}, {1, 2, 3}), ElementsAre("zero-area f0"));
    EXPECT_THAT(errors_of_face({0, 0, 0}, {2, 4, 6}, {1, 2, 3.0000002F}), ElementsAre("vertical-face f0"));
    EXPECT_THAT(errors_of_face({0, 0}, {1, 0}, {0, 1}), ElementsAre("face-winding f0"));
    EXPECT_THAT(errors_of(mesh_of({{0, 0}, {0, 5}}, {{{0, 1, 0}}})), ElementsAre("zero-area f0"));
    EXPECT_THAT(errors_of(mesh_of({{0, 0}}, {{{0, 0, 7}}})), ElementsAre("vertex-index f0e2", "zero-area f0"));
    GroundMesh raised = mesh_of({{0, 0}, {0, 5}, {0, 9}}, {{{0, 1, 2}}});
    raised.set_corner_height(HalfEdgeId{1}, 1);
    EXPECT_THAT(errors_of(raised), ElementsAre("vertical-face f0"));
}

TEST(FaceWinding, TurnsRoundOnRequestAndNamesAFold) {
    EXPECT_EQ(validate({square()}, {.winding = Winding::counter_clockwise}).count("face-winding"), 2U);
    GroundMesh mesh = square();
    mesh.set_vertex(VertexId{3}, {20, 80});
    EXPECT_THAT(run_rule(mesh, "face-winding").findings.at(0).message, HasSubstr("folded back over face 0"));
}

TEST(ConnectionTarget, IsReportedOnTheDeclaringEdge) {
    for (const int target : {1, 2, -2}) {
        GroundMesh mesh = square();
        mesh.set_connection(HalfEdgeId{3}, FaceId(target));
        EXPECT_THAT(errors_of(mesh), ElementsAre("connection-target f1e0"));
        EXPECT_THAT(errors_without(mesh, "connection-target"), ElementsAre("multiple-fans v0", "multiple-fans v2"));
    }
}

TEST(ConnectionMismatch, NeedsTheSameIndices) {
    GroundMesh mesh = square();
    mesh.set_start(HalfEdgeId{4}, mesh.add_vertex({100, 100}));
    const Report report = validate({mesh}, {RuleSet::errors()});
    ASSERT_THAT(labels(report), ElementsAre("connection-mismatch f1e0"));
    EXPECT_THAT(report.findings[0].detail, HasSubstr("weld"));
}

TEST(ConnectionMismatch, IsHeldBackOnlyWhileWindingIsOn) {
    GroundMesh mesh = square();
    reverse_face(mesh, FaceId{0});
    EXPECT_THAT(errors_of(mesh), ElementsAre("face-winding f0"));
    EXPECT_THAT(errors_without(mesh, "face-winding"), ElementsAre("connection-mismatch f1e0"));
}

TEST(MultipleConnections, CountsATwoSidedConnectionOnce) {
    GroundMesh mesh = square();
    mesh.set_connection(HalfEdgeId{2}, FaceId{1});
    EXPECT_THAT(errors_of(mesh), IsEmpty());
    mesh.add_face({VertexId{0}, VertexId{2}, mesh.add_vertex({90, 0, 200})}, {FaceId{0}});
    EXPECT_THAT(errors_of(mesh), ElementsAre("multiple-connections f0e2"));
    EXPECT_THAT(errors_without(mesh, "multiple-connections"), IsEmpty());
}

TEST(MultipleFans, FindsFloorsThatOnlyTouch) {
    EXPECT_THAT(errors_of(mesh_of({{0, 0}, {0, 9}, {9, 9}, {0, -9}, {-9, -9}}, {{{0, 1, 2}}, {{0, 3, 4}}})),
                ElementsAre("multiple-fans v0"));
}

TEST(Scale, AMillionFacesRoundOneVertex) {
    ValidateOptions options{RuleSet::errors(), largest_max_coord};
    EXPECT_EQ(validate({wheel(1'000'000, 900'000'000)}, options).status, Status::valid);
}

TEST(Scale, AMillionFacesOnOneEdge) {
    GroundMesh mesh = square();
    for (int i = 0; i < 1'000'000; ++i) {
        mesh.add_face({VertexId{0}, VertexId{2}, mesh.add_vertex({100 + i, 0})}, {FaceId{0}});
    }
    EXPECT_THAT(errors_of(mesh), ElementsAre("multiple-connections f0e2"));
}

} // namespace navcheck::test
