#include <navcheck/load.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const auto loaded = navcheck::load_file(argc > 1 ? argv[1] : "level.xml");
    for (const navcheck::Finding& finding : loaded.report().findings) {
        std::cerr << "line " << finding.place.line << ": " << finding.message << '\n';
    }
    if (!loaded) {
        return 1;
    }
    const navcheck::HalfEdgeMesh mesh = loaded.mesh(); // lasts as long as `loaded`
    std::cout << mesh.face_count() << " faces, " << boundary_loops(mesh).size() << " boundary loops\n";
    for (const navcheck::FaceId neighbour : mesh.neighbours(navcheck::FaceId{0})) {
        std::cout << "face 0 leads to face " << neighbour.index() << '\n';
    }
}
