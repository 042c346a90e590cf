#include "repair/rebuild.hpp"
#include "navmesh/fans.hpp"
#include "navmesh/topology.hpp"

namespace navcheck {
namespace {

/// Fills in the vertices, and returns the one for each corner.
std::vector<VertexId> assign_vertices(const EditMesh& edited, Rebuilt& result) {
    // Until the fans have their vertices, each corner has the number of its fan's first corner.
    std::vector<VertexId> of_corner(edited.half_edge_ids().size());
    // A fan takes the vertex of its first corner. The first fan to claim a vertex keeps it, and later ones get copies.
    std::vector<HalfEdgeId> claims(edited.vertex_count());
    std::vector<HalfEdgeId> latecomers;
    for (const HalfEdgeId edge : edited.half_edge_ids()) {
        if (!of_corner[edge.index()] && edited.is_live(face_of(edge))) {
            for_each_in_fan(edited.twins(), edge,
                            [&](HalfEdgeId corner) { of_corner[corner.index()] = VertexId{edge.index()}; });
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
    result.source_vertices.reserve(claims.size());
    std::vector<bool> is_first(of_corner.size());
    for (const HalfEdgeId edge : claims) {
        is_first[edge.index()] = true;
        // A corner that was moved keeps its height, which the vertex takes over.
        of_corner[edge.index()] = result.mesh.add_vertex(
            edited.corner(edge).has_own_height ? edited.vertex(edited.start(edge)) : edited.at(edge));
        result.source_vertices.push_back(edited.input().contains(edited.start(edge)) ? edited.start(edge) : VertexId{});
    }
    for (std::size_t corner = 0; corner < of_corner.size(); ++corner) {
        if (of_corner[corner] && !is_first[corner]) {
            of_corner[corner] = of_corner[of_corner[corner].index()];
        }
    }
    return of_corner;
}

} // namespace

Rebuilt rebuild(const EditMesh& edited) {
    Rebuilt result;
    GroundMesh& mesh = result.mesh;
    const std::vector<VertexId> vertices = assign_vertices(edited, result);
    std::vector<FaceId> renumbered(edited.face_ids().size());
    result.edit_faces.reserve(renumbered.size());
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
    }
    for (const FaceAttribute which : all_face_attributes) {
        const OptionalSpan<std::int32_t> given = edited.input().attributes(which);
        for (const FaceId face : given.values.empty() ? IdRange<FaceId>{0} : mesh.face_ids()) {
            mesh.set_attribute(face, which, given[edited.source(result.edit_faces[face.index()]).index()]);
        }
    }
    return result;
}

} // namespace navcheck
