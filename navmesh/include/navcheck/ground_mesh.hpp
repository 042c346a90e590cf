#pragma once

#include <navcheck/geometry.hpp>
#include <navcheck/ids.hpp>
#include <navcheck/optional_column.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace navcheck {

/// The most vertices, and the most faces, that a reader accepts.
inline constexpr std::size_t max_mesh_elements = 50'000'000;

enum class FaceAttribute : std::uint8_t { surface_type, section_id, user_data };
inline constexpr std::array face_attributes{FaceAttribute::surface_type, FaceAttribute::section_id,
                                            FaceAttribute::user_data};

/// What a file says, right or wrong: its corners and connections may name things that do not exist.
/// An id passed *to* a member must exist; test with `contains`.
class GroundMesh {
public:
    VertexId add_vertex(const Vertex& vertex) {
        vertices_.push_back(vertex);
        return VertexId{vertices_.size() - 1};
    }
    /// `connections[k]` is the face across edge k, or a default id for none.
    FaceId add_face(const std::array<VertexId, 3>& corners, const std::array<FaceId, 3>& connections = {}) {
        for (std::size_t k = 0; k < 3; ++k) {
            corners_.push_back(corners[k]);
            connections_.push_back(connections[k]);
        }
        return FaceId{face_count() - 1};
    }
    void reserve(std::size_t vertices, std::size_t faces) {
        vertices_.reserve(vertices);
        corners_.reserve(3 * faces);
        connections_.reserve(3 * faces);
    }

    void set_vertex(VertexId id, const Vertex& vertex) { vertices_[id.index()] = vertex; }
    void set_start(HalfEdgeId edge, VertexId vertex) { corners_[edge.index()] = vertex; }
    void set_connection(HalfEdgeId edge, FaceId face) { connections_[edge.index()] = face; }
    void set_corner_height(HalfEdgeId edge, std::optional<float> height) { heights_.set(edge.index(), height); }
    void set_attribute(FaceId face, FaceAttribute which, std::optional<std::int32_t> value) {
        attributes_[static_cast<std::size_t>(which)].set(face.index(), value);
    }

    [[nodiscard]] std::size_t vertex_count() const { return vertices_.size(); }
    [[nodiscard]] std::size_t face_count() const { return corners_.size() / 3; }
    [[nodiscard]] IdRange<VertexId> vertex_ids() const { return IdRange<VertexId>{vertex_count()}; }
    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{face_count()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{corners_.size()}; }
    [[nodiscard]] bool contains(VertexId vertex) const { return vertex.index() < vertex_count(); }
    [[nodiscard]] bool contains(FaceId face) const { return 3 * std::uint64_t{face.index()} < corners_.size(); }

    [[nodiscard]] const Vertex& vertex(VertexId id) const { return vertices_[id.index()]; }
    [[nodiscard]] VertexId start(HalfEdgeId edge) const { return corners_[edge.index()]; }
    [[nodiscard]] VertexId end(HalfEdgeId edge) const { return start(next(edge)); }
    /// The face that this edge declares as its neighbour. The other side usually declares nothing.
    [[nodiscard]] FaceId connection(HalfEdgeId edge) const { return connections_[edge.index()]; }
    /// The height that replaces the vertex's own at this corner, if any.
    [[nodiscard]] std::optional<float> corner_height(HalfEdgeId edge) const { return heights_.view()[edge.index()]; }
    [[nodiscard]] std::optional<std::int32_t> attribute(FaceId face, FaceAttribute which) const {
        return attributes(which)[face.index()];
    }
    /// Where an edge starts, with its corner height applied. Its start vertex must exist.
    [[nodiscard]] Vertex corner(HalfEdgeId edge) const {
        Vertex at = vertex(start(edge));
        at.z = corner_height(edge).value_or(at.z);
        return at;
    }
    /// The three corners of a face, whose vertices must exist.
    [[nodiscard]] Triangle triangle(FaceId face) const {
        return {corner(half_edge(face, 0)), corner(half_edge(face, 1)), corner(half_edge(face, 2))};
    }

    [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const VertexId> corners() const { return corners_; }
    [[nodiscard]] OptionalSpan<float> corner_heights() const { return heights_.view(); }
    [[nodiscard]] OptionalSpan<std::int32_t> attributes(FaceAttribute which) const {
        return attributes_[static_cast<std::size_t>(which)].view();
    }

private:
    std::vector<Vertex> vertices_;
    std::vector<VertexId> corners_;
    std::vector<FaceId> connections_;
    detail::OptionalColumn<float> heights_;
    std::array<detail::OptionalColumn<std::int32_t>, 3> attributes_;
};

/// True when both say the same, heights bit for bit.
bool operator==(const GroundMesh& a, const GroundMesh& b);

} // namespace navcheck
