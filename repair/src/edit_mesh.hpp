#pragma once

#include <navcheck/links.hpp>

#include "navmesh/src/winding_sweep.hpp"

namespace navcheck {

/// A mesh under repair. Only places and twins matter here: two edges with the same ends from above can be glued,
/// whatever vertices they name. Which corners share a vertex is worked out afterwards, from the fans.
/// So the result is valid as soon as every face is clockwise.
class EditMesh {
public:
    struct Corner {
        /// A vertex of the input, for its x and y.
        VertexId vertex;
        float z = 0;
        /// The input gave this corner a height of its own.
        bool has_own_height = false;
        /// A vertical face was taken from between this corner's edge and its twin.
        bool crosses_riser = false;
    };

    EditMesh(const GroundMesh& input, const Links& links);

    [[nodiscard]] const GroundMesh& input() const { return *input_; }
    /// Removed faces keep their ids.
    [[nodiscard]] IdRange<FaceId> face_ids() const { return IdRange<FaceId>{sources_.size()}; }
    [[nodiscard]] IdRange<HalfEdgeId> half_edge_ids() const { return IdRange<HalfEdgeId>{corners_.size()}; }
    [[nodiscard]] bool is_live(FaceId face) const { return !removed_[face.index()]; }
    [[nodiscard]] FaceId source(FaceId face) const { return sources_[face.index()]; }
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return twins_[edge.index()]; }
    [[nodiscard]] const Corner& corner(HalfEdgeId edge) const { return corners_[edge.index()]; }
    Corner& corner(HalfEdgeId edge) { return corners_[edge.index()]; }
    [[nodiscard]] VertexId start(HalfEdgeId edge) const { return corner(edge).vertex; }
    [[nodiscard]] VertexId end(HalfEdgeId edge) const { return start(next(edge)); }
    [[nodiscard]] Vertex at(HalfEdgeId edge) const {
        const Vertex& vertex = input_->vertex(start(edge));
        return {vertex.x, vertex.y, corner(edge).z};
    }
    [[nodiscard]] Segment segment(HalfEdgeId edge) const { return {at(edge), at(next(edge))}; }
    [[nodiscard]] Triangle triangle(FaceId face) const {
        const auto [a, b, c] = half_edges(face);
        return {at(a), at(b), at(c)};
    }
    /// Negative for a sound face.
    [[nodiscard]] std::int64_t cross_of(FaceId face) const { return cross(triangle(face)); }
    /// The greater difference in height between the ends of two edges that run opposite ways.
    [[nodiscard]] double rise(HalfEdgeId edge, HalfEdgeId other) const;
    /// The corners that twins join to this one, itself included; empty when there are more than `most`.
    [[nodiscard]] std::vector<HalfEdgeId> fan(HalfEdgeId edge, std::size_t most) const;
    /// A corner at a vertex's x and y, whose height is taken along an edge.
    [[nodiscard]] Corner corner_on(HalfEdgeId edge, HalfEdgeId at_corner) const;

    /// Makes two edges twins. Either may be none, which leaves the other external.
    void glue(HalfEdgeId a, HalfEdgeId b);
    /// Parts an edge from its twin, and remembers both faces as places where a route may have been cut.
    void sever(HalfEdgeId edge);
    void remove(FaceId face);
    /// Swaps two corners; twins stay on the same pairs of corners.
    void reverse(FaceId face);
    /// Replaces the faces on both sides of an edge by the two across the other diagonal. Both come from the twin's
    /// face and keep its corners; `apex` is their corner opposite the edge.
    void flip(HalfEdgeId edge, Corner apex);
    /// Splits a face at a new corner on an external edge, which then ends there. Returns the rest of that edge.
    HalfEdgeId split(HalfEdgeId edge, Corner middle);

    [[nodiscard]] const std::vector<FaceId>& severed_faces() const { return severed_; }

private:
    const GroundMesh* input_;
    std::vector<Corner> corners_;
    std::vector<HalfEdgeId> twins_;
    std::vector<FaceId> sources_;
    std::vector<bool> removed_;
    std::vector<FaceId> severed_;
};

} // namespace navcheck
