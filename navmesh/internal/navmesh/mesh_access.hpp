#pragma once

#include <navcheck/half_edge_mesh.hpp>
#include <navcheck/links.hpp>

namespace navcheck::detail {

/// The only way to a HalfEdgeMesh. The caller vouches that the mesh is valid.
struct MeshAccess {
    static HalfEdgeMesh view(const MeshArrays& arrays) {
        HalfEdgeMesh mesh;
        mesh.arrays_ = arrays;
        return mesh;
    }

    static HalfEdgeMesh view(const GroundMesh& mesh, const Links& links) {
        return view({mesh.vertices(),
                     mesh.corners(),
                     links.twins(),
                     links.vertex_edges(),
                     mesh.corner_heights(),
                     {mesh.attributes(FaceAttribute::surface_type), mesh.attributes(FaceAttribute::section_id),
                      mesh.attributes(FaceAttribute::user_data)}});
    }
};

} // namespace navcheck::detail
