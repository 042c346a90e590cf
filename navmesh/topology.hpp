#pragma once

#include <algorithm>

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

template <class Mesh>
auto attributes_of(const Mesh& mesh, FaceId face) {
    std::array<std::optional<std::int32_t>, all_face_attributes.size()> values;
    std::ranges::transform(all_face_attributes, values.begin(),
                           [&](FaceAttribute which) { return mesh.attribute(face, which); });
    return values;
}

template <class Mesh>
void copy_attributes(const Mesh& from, FaceId source, GroundMesh& to, FaceId face) {
    for (const FaceAttribute which : all_face_attributes) {
        to.set_attribute(face, which, from.attribute(source, which));
    }
}

template <class Mesh>
std::uint32_t layers_of(const Mesh& mesh, FaceId face) {
    return static_cast<std::uint32_t>(mesh.attribute(face, FaceAttribute::layers).value_or(1));
}

template <class Mesh>
std::uint32_t map_of(const Mesh& mesh, FaceId face) {
    return static_cast<std::uint32_t>(mesh.attribute(face, FaceAttribute::map).value_or(0));
}

/// Whether two faces are on one map, and share a layer. If not, they may well lie in the same place.
inline bool are_for_one_agent(const GroundMesh& mesh, FaceId one, FaceId other) {
    return map_of(mesh, one) == map_of(mesh, other) && (layers_of(mesh, one) & layers_of(mesh, other)) != 0;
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
        return view(mesh, links.twins(), links.vertex_edges());
    }

    static HalfEdgeMesh view(const GroundMesh& mesh, std::span<const HalfEdgeId> twins,
                             std::span<const HalfEdgeId> vertex_edges) {
        return view({mesh.vertices(),
                     mesh.corners(),
                     twins,
                     vertex_edges,
                     mesh.corner_heights(),
                     {mesh.attributes(FaceAttribute::surface_type), mesh.attributes(FaceAttribute::section_id),
                      mesh.attributes(FaceAttribute::user_data), mesh.attributes(FaceAttribute::layers),
                      mesh.attributes(FaceAttribute::map)}});
    }
};

} // namespace detail

} // namespace navcheck
