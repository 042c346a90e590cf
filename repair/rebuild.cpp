#include "repair/rebuild.hpp"
#include "base/disjoint_sets.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {
namespace {

/// Fills in the vertices, and returns the one for each corner.
std::vector<VertexId> assign_vertices(const EditMesh& edited, Rebuilt& result) {
    DisjointSets fans{edited.half_edge_ids().size()};
    for (const HalfEdgeId edge : edited.half_edge_ids()) {
        if (const HalfEdgeId twin = edited.twin(edge)) {
            fans.unite(edge.index(), next(twin).index());
        }
    }
    // A fan takes the vertex of its first corner. The first fan to claim a vertex keeps it, and later ones get copies.
    std::vector<HalfEdgeId> claims(edited.vertex_count());
    std::vector<HalfEdgeId> latecomers;
    for (const HalfEdgeId edge : edited.half_edge_ids()) {
        if (fans.is_root(edge.index()) && edited.is_live(face_of(edge))) {
            HalfEdgeId& claim = claims[edited.start(edge).index()];
            if (claim) {
                latecomers.push_back(edge);
            } else {
                claim = edge;
            }
        }
    }
    std::erase(claims, HalfEdgeId{});
    result.first_copy = claims.size();
    claims.insert(claims.end(), latecomers.begin(), latecomers.end());

    result.mesh.reserve(claims.size(), edited.face_ids().size());
    std::vector<VertexId> of_corner(edited.half_edge_ids().size());
    for (const HalfEdgeId edge : claims) {
        // A corner that was moved keeps its height, which the vertex takes over.
        of_corner[edge.index()] = result.mesh.add_vertex(
            edited.corner(edge).has_own_height ? edited.vertex(edited.start(edge)) : edited.at(edge));
        result.source_vertices.push_back(edited.input().contains(edited.start(edge)) ? edited.start(edge) : VertexId{});
    }
    for (const HalfEdgeId edge : edited.half_edge_ids()) {
        of_corner[edge.index()] = of_corner[fans.find(edge.index())];
    }
    return of_corner;
}

} // namespace

Rebuilt rebuild(const EditMesh& edited) {
    Rebuilt result;
    GroundMesh& mesh = result.mesh;
    const std::vector<VertexId> vertices = assign_vertices(edited, result);
    std::vector<FaceId> renumbered(edited.face_ids().size());
    for (const FaceId old : edited.face_ids()) {
        if (!edited.is_live(old)) {
            continue;
        }
        const FaceId face = renumbered[old.index()] = mesh.add_face({});
        result.edit_faces.push_back(old);
        for (unsigned k = 0; k < 3; ++k) {
            const HalfEdgeId from = half_edge(old, k);
            const HalfEdgeId to = half_edge(face, k);
            const EditMesh::Corner& corner = edited.corner(from);
            mesh.set_start(to, vertices[from.index()]);
            if (edited.twin(from) < from) {
                mesh.set_connection(to, renumbered[face_of(edited.twin(from)).index()]);
            }
            if (corner.has_own_height || corner.z != mesh.vertex(mesh.start(to)).z) {
                mesh.set_corner_height(to, corner.z);
            }
        }
        copy_attributes(edited.input(), edited.source(old), mesh, face);
    }
    return result;
}

} // namespace navcheck
