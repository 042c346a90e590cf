#pragma once

#include <navcheck/mesh.hpp>

namespace navcheck {

inline bool has_missing_vertex(const GroundMesh& mesh, FaceId face) {
    const auto [a, b, c] = half_edges(face);
    return !mesh.contains(mesh.start(a)) || !mesh.contains(mesh.start(b)) || !mesh.contains(mesh.start(c));
}

/// The existing vertex that a face names twice, or none.
inline VertexId repeated_vertex(const GroundMesh& mesh, FaceId face) {
    const auto [ea, eb, ec] = half_edges(face);
    const VertexId a = mesh.start(ea);
    const VertexId b = mesh.start(eb);
    const VertexId c = mesh.start(ec);
    const VertexId repeated = a == b || a == c ? a : b == c ? b : VertexId{};
    return mesh.contains(repeated) ? repeated : VertexId{};
}

inline bool is_broken(const GroundMesh& mesh, FaceId face) {
    return has_missing_vertex(mesh, face) || repeated_vertex(mesh, face);
}

/// The edge of a face that runs from one vertex to another, or none.
inline HalfEdgeId find_edge(const GroundMesh& mesh, FaceId face, VertexId from, VertexId to) {
    const auto [ea, eb, ec] = half_edges(face);
    const VertexId a = mesh.start(ea);
    const VertexId b = mesh.start(eb);
    const VertexId c = mesh.start(ec);
    if (a == from && b == to) {
        return ea;
    }
    if (b == from && c == to) {
        return eb;
    }
    return c == from && a == to ? ec : HalfEdgeId{};
}

inline std::array<std::optional<std::int32_t>, 3> attributes_of(const GroundMesh& mesh, FaceId face) {
    return {mesh.attribute(face, face_attributes[0]), mesh.attribute(face, face_attributes[1]),
            mesh.attribute(face, face_attributes[2])};
}

/// An index as the file spells it: negative ones are stored in two's complement.
template <class Tag>
constexpr std::int32_t signed_index(Id<Tag> id) {
    return static_cast<std::int32_t>(id.index());
}

namespace detail {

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

} // namespace detail

} // namespace navcheck
