#include "navmesh/src/fans.hpp"

namespace navcheck {

DisjointSets find_fans(const GroundMesh& mesh, const Links& links) {
    DisjointSets fans{mesh.corners().size()};
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (const HalfEdgeId twin = links.twin(edge)) {
            fans.unite(edge.index(), next(twin).index());
        } else if (mesh.start(edge) == mesh.end(edge)) {
            fans.unite(edge.index(), next(edge).index());
        }
    }
    for (const auto& [edge, other, cause] : links.unpaired()) {
        if (cause == UnpairedConnection::Cause::crowded) {
            fans.unite(edge.index(), next(other).index());
            fans.unite(other.index(), next(edge).index());
        }
    }
    return fans;
}

} // namespace navcheck
