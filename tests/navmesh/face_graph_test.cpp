#include "support/meshes.hpp"

#include <navcheck/face_graph.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/connected_components.hpp>

namespace navcheck::test {

TEST(FaceGraph, ConnectedComponentsRunsOnIt) {
    GroundMesh ground = wheel(6);
    add_room(ground, 5000, 0, 5100, 100);
    const Loaded loaded = load({ground});
    std::vector<int> component(8);
    EXPECT_EQ(boost::connected_components(FaceGraph{loaded.mesh()}, face_property(component)), 2);
    EXPECT_THAT(component, ElementsAre(0, 0, 0, 0, 0, 0, 1, 1));
}

TEST(FaceGraph, AStarTakesTheShortWayRound) {
    const Loaded loaded = load({wheel(8)});
    const HalfEdgeMesh mesh = loaded.mesh();
    std::vector<FaceId> came_from(mesh.face_count());
    boost::astar_search(
        FaceGraph{mesh}, FaceId{1}, [&](FaceId face) { return centre_distance(mesh, face, FaceId{7}); },
        boost::weight_map(CentreDistanceMap{mesh})
            .predecessor_map(face_property(came_from))
            .visitor(boost::default_astar_visitor{}));
    EXPECT_EQ(came_from[7], FaceId{0});
    EXPECT_EQ(came_from[0], FaceId{1});
    EXPECT_EQ(out_degree(FaceId{3}, FaceGraph{mesh}), 2U);
}

} // namespace navcheck::test
