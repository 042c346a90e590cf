#include "polygon_box.hpp"

namespace navcheck {

Box box_of(const PolygonMesh& mesh, PolygonId polygon) {
    Box box = box_of(mesh.start(mesh.edge(polygon, 0)), mesh.start(mesh.edge(polygon, 1)));
    for (std::uint32_t k = 2; k < mesh.size(polygon); ++k) {
        box.include({mesh.start(mesh.edge(polygon, k)), mesh.start(mesh.edge(polygon, k))});
    }
    return box;
}

} // namespace navcheck
