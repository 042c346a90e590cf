#include "generate/patch.hpp"
#include "base/disjoint_sets.hpp"

namespace navcheck::generate {

void Patch::append(const Patch& other) {
    std::vector<FaceId> renumbered(other.sources.size());
    for (const FaceId face : other.face_ids()) {
        if (const FaceId source = other.sources[face.index()]) {
            renumbered[face.index()] = add(other.triangle(half_edge(face, 0)), source);
        }
    }
    const auto moved = [&](HalfEdgeId edge) { return half_edge(renumbered[face_of(edge).index()], edge_number(edge)); };
    for (const HalfEdgeId edge : other.half_edge_ids()) {
        if (other.source(edge) && other.twin(edge)) {
            corners[moved(edge).index()].twin = moved(other.twin(edge));
        }
    }
}

GroundMesh mesh_of(const Patch& patch) {
    DisjointSets fans{patch.corners.size()};
    for (const HalfEdgeId edge : patch.half_edge_ids()) {
        if (patch.twin(edge)) {
            fans.unite(edge.index(), next(patch.twin(edge)).index());
        }
    }
    GroundMesh mesh;
    for (const FaceId face : patch.face_ids()) {
        mesh.add_face({});
        for (const HalfEdgeId edge : half_edges(face)) {
            const HalfEdgeId first{fans.find(edge.index())};
            mesh.set_start(edge, first == edge ? mesh.add_vertex(patch.at(edge)) : mesh.start(first));
            if (patch.twin(edge) < edge) {
                mesh.set_connection(edge, face_of(patch.twin(edge)));
            }
            if (are_apart_in_height(patch.at(edge), patch.at(first))) {
                mesh.set_corner_height(edge, patch.at(edge).z);
            }
        }
    }
    return mesh;
}

} // namespace navcheck::generate
