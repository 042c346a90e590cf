#include "navmesh/fans.hpp"

#include <navcheck/mesh.hpp>

#include <iterator>

namespace navcheck {
namespace {

inline bool starts_before(const HalfEdgeMesh& mesh, HalfEdgeId a, HalfEdgeId b) {
    const auto key = [&](HalfEdgeId edge) {
        const Vertex& at = mesh.vertex(mesh.start(edge));
        return std::int64_t{at.x} * (std::int64_t{1} << 32) + at.y;
    };
    return key(a) < key(b);
}

} // namespace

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
std::size_t count_fan_marks(const HalfEdgeMesh& mesh) {
    std::size_t marks = 0;
    for (const FaceId face : mesh.face_ids()) {
        // Three different corners rise twice or fall twice on the way round, and rising twice makes one mark.
        const auto [a, b, c] = half_edges(face);
        marks += (unsigned{starts_before(mesh, a, b)} + unsigned{starts_before(mesh, b, c)} +
                  unsigned{starts_before(mesh, c, a)}) /
                 2;
        marks += unsigned{mesh.is_external(a)} + unsigned{mesh.is_external(b)} + unsigned{mesh.is_external(c)};
    }
    return marks;
}

std::size_t count_first_fan_marks(const HalfEdgeMesh& mesh) {
    std::size_t marks = 0;
    for (const HalfEdgeId first : mesh.arrays().vertex_edges) {
        marks += first ? 1U : 0U;
        for (HalfEdgeId edge = first && mesh.is_external(first) ? first : HalfEdgeId{}; edge;
             edge = mesh.twin(previous(edge))) {
            marks += starts_before(mesh, previous(edge), edge) && starts_before(mesh, edge, next(edge)) ? 1U : 0U;
        }
    }
    return marks;
}

std::size_t count_fan_corners(const HalfEdgeMesh& mesh) {
    std::size_t corners = 0;
    for (const VertexId vertex : mesh.vertex_ids()) {
        corners += static_cast<std::size_t>(std::ranges::distance(mesh.faces_around(vertex)));
    }
    return corners;
}

std::vector<std::vector<HalfEdgeId>> boundary_loops(const HalfEdgeMesh& mesh) {
    std::vector<std::vector<HalfEdgeId>> loops;
    std::vector<bool> seen(mesh.half_edge_ids().size());
    for (const HalfEdgeId first : mesh.half_edge_ids()) {
        if (!mesh.is_external(first) || seen[first.index()]) {
            continue;
        }
        std::vector<HalfEdgeId>& loop = loops.emplace_back();
        for (HalfEdgeId edge = first; !seen[edge.index()]; edge = mesh.next_external(edge)) {
            seen[edge.index()] = true;
            loop.push_back(edge);
        }
    }
    return loops;
}

} // namespace navcheck
