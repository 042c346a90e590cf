#include "navmesh/fans.hpp"

#include <iterator>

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

// An open fan has an external edge that leaves its vertex. A closed one goes all the way round, so at some corner it
// passes from a neighbour that sorts before the vertex to one that sorts after. So every fan has a *mark*.
bool has_one_fan_everywhere(const HalfEdgeMesh& mesh) {
    const auto key = [&](HalfEdgeId edge) {
        const Vertex& at = mesh.vertex(mesh.start(edge));
        return std::int64_t{at.x} * (std::int64_t{1} << 32) + at.y;
    };
    std::size_t marks = 0;
    for (const FaceId face : mesh.face_ids()) {
        // Three different corners rise twice or fall twice on the way round, and rising twice makes one mark.
        const auto [a, b, c] = half_edges(face);
        marks += (unsigned{key(a) < key(b)} + unsigned{key(b) < key(c)} + unsigned{key(c) < key(a)}) / 2;
        marks += unsigned{mesh.is_external(a)} + unsigned{mesh.is_external(b)} + unsigned{mesh.is_external(c)};
    }
    // Account for one fan of each vertex. Any mark that is left over may be another fan.
    for (const HalfEdgeId first : mesh.arrays().vertex_edges) {
        marks -= first ? 1U : 0U;
        for (HalfEdgeId edge = first && mesh.is_external(first) ? first : HalfEdgeId{}; edge;
             edge = mesh.twin(previous(edge))) {
            marks -= key(previous(edge)) < key(edge) && key(edge) < key(next(edge)) ? 1U : 0U;
        }
    }
    return marks == 0;
}

std::size_t count_fan_corners(const HalfEdgeMesh& mesh) {
    std::size_t corners = 0;
    for (const VertexId vertex : mesh.vertex_ids()) {
        corners += static_cast<std::size_t>(std::ranges::distance(mesh.faces_around(vertex)));
    }
    return corners;
}

} // namespace navcheck
