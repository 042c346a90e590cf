#include "support/meshes.hpp"

#include <navcheck/mesh.hpp>

#include <set>

namespace navcheck::test {

TEST(HalfEdges, NextAndPreviousStayInTheFace) {
    EXPECT_EQ(next(HalfEdgeId{5}), HalfEdgeId{3});
    EXPECT_EQ(previous(HalfEdgeId{3}), HalfEdgeId{5});
    EXPECT_EQ(face_of(HalfEdgeId{5}), FaceId{1});
    EXPECT_FALSE(FaceId{});
    EXPECT_TRUE(FaceId{0});
}

TEST(HalfEdgeMesh, GivesTwinsNeighboursHeightsAndAttributes) {
    GroundMesh ground = square();
    ground.set_corner_height(HalfEdgeId{3}, 8);
    ground.set_attribute(FaceId{1}, FaceAttribute::surface_type, 0);
    const Loaded loaded = load({ground});
    const HalfEdgeMesh mesh = loaded.mesh();
    EXPECT_EQ(mesh.twin(HalfEdgeId{2}), HalfEdgeId{3});
    EXPECT_TRUE(mesh.is_external(HalfEdgeId{0}));
    const Neighbours neighbours = mesh.neighbours(FaceId{0});
    EXPECT_THAT(std::vector(neighbours.begin(), neighbours.end()), ElementsAre(FaceId{1}));
    EXPECT_EQ(mesh.corner(HalfEdgeId{3}).z, 8);
    EXPECT_EQ(mesh.corner(HalfEdgeId{0}).z, 0);
    EXPECT_EQ(mesh.attribute(FaceId{1}, FaceAttribute::surface_type), 0);
    EXPECT_EQ(mesh.attribute(FaceId{0}, FaceAttribute::surface_type), std::nullopt);
}

TEST(HalfEdgeMesh, WalksAnOpenFanClockwiseFromItsExternalEdge) {
    const Loaded loaded = load({wheel(5, 1000, true)});
    const FaceFan fan = loaded.mesh().faces_around(VertexId{0});
    EXPECT_THAT(std::vector(fan.begin(), fan.end()), ElementsAre(FaceId{0}, FaceId{1}, FaceId{2}, FaceId{3}));
}

RC_GTEST_PROP(HalfEdgeMesh, FansHoldExactlyTheFacesAtEachVertex, ()) {
    std::mt19937 random = seeded();
    const Loaded loaded = load({shuffled(random_level(random), random)});
    RC_ASSERT(bool{loaded});
    const HalfEdgeMesh mesh = loaded.mesh();
    std::map<VertexId, std::multiset<FaceId>> expected;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        expected[mesh.start(edge)].insert(face_of(edge));
    }
    for (const VertexId vertex : mesh.vertex_ids()) {
        const FaceFan fan = mesh.faces_around(vertex);
        RC_ASSERT(std::multiset(fan.begin(), fan.end()) == expected[vertex]);
    }
}

RC_GTEST_PROP(HalfEdgeMesh, BoundaryLoopsEncloseTheAreaOfTheFaces, ()) {
    std::mt19937 random = seeded();
    const Loaded loaded = load({shuffled(random_level(random), random)});
    const HalfEdgeMesh mesh = loaded.mesh();
    std::int64_t balance = 0;
    for (const FaceId face : mesh.face_ids()) {
        balance += cross(mesh.triangle(face));
    }
    RC_ASSERT(balance < 0);
    for (const auto& loop : boundary_loops(mesh)) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            RC_ASSERT(mesh.end(loop[i]) == mesh.start(loop[(i + 1) % loop.size()]));
            balance -= cross({}, mesh.corner(loop[i]), mesh.corner(next(loop[i])));
        }
    }
    RC_ASSERT(balance == 0);
}

RC_GTEST_PROP(Links, TwinsAreMutualInAnySoup, ()) {
    std::mt19937 random = seeded();
    for (int round = 0; round < 20; ++round) {
        const GroundMesh mesh = random_soup(random);
        const Links links{mesh};
        for (const HalfEdgeId edge : mesh.half_edge_ids()) {
            if (const HalfEdgeId twin = links.twin(edge)) {
                RC_ASSERT(links.twin(twin) == edge);
                RC_ASSERT(mesh.start(twin) == mesh.end(edge));
            }
        }
    }
}

TEST(Predicates, AreExactAtTheWidestRange) {
    constexpr int far = largest_max_coord;
    EXPECT_EQ(cross({-far, -far}, {far, far - 1}, {far - 1, far - 2}), -1);
    EXPECT_EQ(cross({-far, -far}, {far, -far}, {-far, far}), 4'000'000'000'000'000'000);
    EXPECT_EQ(shape_of({{{-far, 0, -1e30F}, {0, 0, 0}, {far, 0, 1e30F}}}), FaceShape::zero_area);
    EXPECT_EQ(shape_of({{{-far, 0, -1e30F}, {0, 0, 1e-30F}, {far, 0, 1e30F}}}), FaceShape::vertical);
    EXPECT_EQ(shape_of({{{5, 5, 0}, {5, 5, 1}, {5, 5, 7}}}), FaceShape::zero_area);
}

} // namespace navcheck::test
