#pragma once

#include <navcheck/ground_mesh.hpp>

#include <span>
#include <vector>

namespace navcheck {

/// A declared connection that did not become a pair of twins.
struct UnpairedConnection {
    enum class Cause : std::uint8_t {
        broken_face, ///< one of the two faces names a vertex that does not exist, or one vertex twice
        no_target,   ///< the face named does not exist, or is the declaring face
        same_way,    ///< the face named has the edge, but runs it in the same direction
        no_edge,     ///< the face named has no edge between the two vertices
        crowded,     ///< the edges match, but one of them is connected to a third
    };
    HalfEdgeId edge;
    /// The edge found on the face named, for `same_way` and `crowded`.
    HalfEdgeId other;
    Cause cause = Cause::no_target;
};

/// The half-edge structure of any GroundMesh, valid or not. Built in linear time.
class Links {
public:
    explicit Links(const GroundMesh& mesh);

    /// The half-edge across a connection, or none. Twins are always mutual.
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return twins_[edge.index()]; }
    [[nodiscard]] std::span<const HalfEdgeId> twins() const { return twins_; }
    /// For each vertex, a half-edge that starts there, external if any is; none for an unused vertex.
    [[nodiscard]] std::span<const HalfEdgeId> vertex_edges() const { return vertex_edges_; }
    /// In the order of their declaring edges.
    [[nodiscard]] std::span<const UnpairedConnection> unpaired() const { return unpaired_; }

private:
    std::vector<HalfEdgeId> twins_;
    std::vector<HalfEdgeId> vertex_edges_;
    std::vector<UnpairedConnection> unpaired_;
};

} // namespace navcheck
