#include "generate/patch.hpp"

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

} // namespace navcheck::generate
