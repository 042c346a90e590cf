#pragma once

#include "repair/edit_mesh.hpp"

namespace navcheck {

struct Rebuilt {
    GroundMesh mesh;
    /// For each face, its id in the EditMesh.
    std::vector<FaceId> edit_faces;
    /// For each vertex, the input vertex that it is, or is a copy of; none for one that was added.
    std::vector<VertexId> source_vertices;
    /// The vertices from here on are copies, made for a second fan.
    std::size_t first_copy = 0;
};

/// Gives each fan one vertex, and declares each connection on its later face. Vertices and faces keep their order.
Rebuilt rebuild(const EditMesh& edited);

} // namespace navcheck
