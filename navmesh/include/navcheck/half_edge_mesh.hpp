#pragma once

#include <navcheck/ground_mesh.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace navcheck {

namespace detail {
struct MeshAccess;
} // namespace detail

/// The flat arrays behind a HalfEdgeMesh.
struct MeshArrays {
    std::span<const Vertex> vertices;
    /// For each half-edge, its start vertex.
    std::span<const VertexId> corners;
    /// For each half-edge, the one across it, or none.
    std::span<const HalfEdgeId> twins;
    /// For each vertex, a half-edge that starts there, external if any is.
    std::span<const HalfEdgeId> vertex_edges;
    OptionalSpan<float> corner_heights;
    /// Indexed by FaceAttribute.
    std::array<OptionalSpan<std::int32_t>, 3> attributes;
};

/// Up to three faces.
class Neighbours {
public:
    [[nodiscard]] const FaceId* begin() const { return faces_.data(); }
    [[nodiscard]] const FaceId* end() const { return faces_.data() + size_; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    friend class HalfEdgeMesh;
    std::array<FaceId, 3> faces_;
    std::size_t size_ = 0;
};

/// The faces round one vertex, clockwise from above.
class FaceFan {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = FaceId;
        using difference_type = std::ptrdiff_t;
        using reference = FaceId;
        using pointer = void;

        Iterator() = default;
        FaceId operator*() const { return face_of(edge_); }
        /// The half-edge of the current face that starts at the vertex.
        [[nodiscard]] HalfEdgeId edge() const { return edge_; }
        Iterator& operator++() {
            const HalfEdgeId across = twins_[previous(edge_).index()];
            edge_ = across == first_ ? HalfEdgeId{} : across;
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return edge_ == other.edge_; }

    private:
        friend class HalfEdgeMesh;
        std::span<const HalfEdgeId> twins_;
        HalfEdgeId first_;
        HalfEdgeId edge_;
    };

    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] static Iterator end() { return {}; }

private:
    friend class HalfEdgeMesh;
    Iterator first_;
};

/// A view of a valid mesh. It is cheap to copy, owns nothing, and checks nothing: pass only ids that exist.
class HalfEdgeMesh {
public:
    /// A mesh with no faces.
    HalfEdgeMesh() = default;

    [[nodiscard]] std::size_t vertex_count() const { return arrays_.vertices.size(); }
    [[nodiscard]] std::size_t face_count() const { return arrays_.corners.size() / 3; }
    [[nodiscard]] IdRange<VertexId> vertex_ids() const { return IdRange<VertexId>{vertex_count()}; }
    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{face_count()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{arrays_.corners.size()}; }
    [[nodiscard]] const MeshArrays& arrays() const { return arrays_; }

    [[nodiscard]] const Vertex& vertex(VertexId id) const { return arrays_.vertices[id.index()]; }
    [[nodiscard]] VertexId start(HalfEdgeId edge) const { return arrays_.corners[edge.index()]; }
    [[nodiscard]] VertexId end(HalfEdgeId edge) const { return start(next(edge)); }
    /// The half-edge across a connection, or none at an external edge.
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return arrays_.twins[edge.index()]; }
    [[nodiscard]] bool is_external(HalfEdgeId edge) const { return !twin(edge); }

    /// The height that replaces the vertex's own at this corner, if any.
    [[nodiscard]] std::optional<float> corner_height(HalfEdgeId edge) const {
        return arrays_.corner_heights[edge.index()];
    }
    /// Where an edge starts, with its corner height applied.
    [[nodiscard]] Vertex corner(HalfEdgeId edge) const {
        const Vertex& at = vertex(start(edge));
        return {at.x, at.y, corner_height(edge).value_or(at.z)};
    }
    [[nodiscard]] Triangle triangle(FaceId face) const {
        const auto [a, b, c] = half_edges(face);
        return {corner(a), corner(b), corner(c)};
    }
    [[nodiscard]] std::optional<std::int32_t> attribute(FaceId face, FaceAttribute which) const {
        return arrays_.attributes[static_cast<std::size_t>(which)][face.index()];
    }

    /// The faces connected to this one, in the order of its edges.
    [[nodiscard]] Neighbours neighbours(FaceId face) const {
        Neighbours found;
        for (const HalfEdgeId edge : half_edges(face)) {
            if (const HalfEdgeId across = twin(edge)) {
                found.faces_[found.size_++] = face_of(across);
            }
        }
        return found;
    }
    /// Every face that uses the vertex, starting at its external edge if it has one.
    [[nodiscard]] FaceFan faces_around(VertexId vertex) const {
        FaceFan fan;
        fan.first_.twins_ = arrays_.twins;
        fan.first_.first_ = fan.first_.edge_ = arrays_.vertex_edges[vertex.index()];
        return fan;
    }
    /// The external edge that starts where this external edge ends.
    [[nodiscard]] HalfEdgeId next_external(HalfEdgeId edge) const { return arrays_.vertex_edges[end(edge).index()]; }

private:
    friend struct detail::MeshAccess;
    MeshArrays arrays_;
};

/// Each closed chain of external edges. Outlines run clockwise and holes counter-clockwise.
std::vector<std::vector<HalfEdgeId>> boundary_loops(const HalfEdgeMesh& mesh);

} // namespace navcheck
