#pragma once

#include "generate/paving.hpp"

namespace navcheck::generate {

/// Ground as few convex polygons, for an engine that keeps heights apart from them, or has none. It has the ground's
/// walls, steps and attributes, and of the vertices between those only as many as keep a polygon's heights simple. It
/// lies within the ground, and no more than 2 units inside its outline.
class FloorPlan {
public:
    /// `most_vertices` is about how many of the ground's may lie inside one polygon.
    FloorPlan(const HalfEdgeMesh& ground, std::size_t most_corners, double most_vertices);

    [[nodiscard]] HalfEdgeMesh mesh() const;
    [[nodiscard]] const Paving& paving() const { return paving_; }
    /// The faces of the ground that a polygon covers, wholly or in part. There is at least one.
    [[nodiscard]] std::vector<FaceId> faces_under(FaceId polygon) const;

private:
    HalfEdgeMesh ground_;
    /// The ground's corners, by x and y.
    std::vector<HalfEdgeId> corners_;
    GroundMesh mesh_;
    std::optional<Links> links_;
    Paving paving_;
};

} // namespace navcheck::generate
