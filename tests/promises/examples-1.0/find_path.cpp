#include <navcheck/face_graph.hpp>
#include <navcheck/load.hpp>

#include <boost/graph/astar_search.hpp>

#include <iostream>

int main(int argc, char** argv) {
    using navcheck::FaceId;
    const auto loaded = navcheck::load_file(argc > 1 ? argv[1] : "level.xml");
    if (!loaded) {
        return 1;
    }
    const navcheck::HalfEdgeMesh mesh = loaded.mesh();
    const FaceId start{0};
    const FaceId goal{mesh.face_count() - 1};

    // Searching from the goal gives each face its next step. Boost 1.74 needs a visitor beside a predecessor map.
    std::vector<FaceId> next_step(mesh.face_count());
    boost::astar_search(
        navcheck::FaceGraph{mesh}, goal, [&](FaceId face) { return centre_distance(mesh, face, start); },
        boost::weight_map(navcheck::CentreDistanceMap{mesh})
            .predecessor_map(face_property(next_step))
            .visitor(boost::default_astar_visitor{}));
    FaceId face = start;
    for (; next_step[face.index()] != face; face = next_step[face.index()]) {
        std::cout << face.index() << ' ';
    }
    std::cout << face.index() << (face == goal ? "\n" : " cannot reach the goal\n");
}
