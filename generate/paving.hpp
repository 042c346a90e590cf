#pragma once

#include <navcheck/mesh.hpp>

#include <functional>

namespace navcheck::generate {

/// The faces of a mesh, gathered into convex polygons. Each side of a polygon is one edge of the mesh, so polygons meet
/// just where their faces do, and no two meet on more than one side. A polygon goes by the name of its leader, which is
/// its first face.
class Paving {
public:
    /// It is given the sides of the polygon that two would become, and their leaders. If it agrees, they are merged.
    using Consent = std::function<bool(std::span<const HalfEdgeId> sides, FaceId one, FaceId other)>;

    /// Each face is a polygon, in any mesh.
    Paving() = default;
    /// Never merges over a step, or faces whose attributes differ.
    Paving(const HalfEdgeMesh& mesh, std::size_t most_corners, const Consent& consent);

    [[nodiscard]] FaceId leader(FaceId face) const { return leaders_.empty() ? face : leaders_[face.index()]; }
    [[nodiscard]] bool leads(FaceId face) const { return leader(face) == face; }
    /// Sides follow each other clockwise.
    [[nodiscard]] HalfEdgeId first_side(FaceId polygon) const {
        return first_sides_.empty() ? half_edge(polygon, 0) : first_sides_[polygon.index()];
    }
    [[nodiscard]] HalfEdgeId side_after(HalfEdgeId side) const {
        return after_.empty() ? next(side) : after_[side.index()];
    }
    [[nodiscard]] std::vector<HalfEdgeId> sides(FaceId polygon) const;

private:
    std::vector<FaceId> leaders_;
    std::vector<HalfEdgeId> first_sides_;
    std::vector<HalfEdgeId> after_;
};

/// For each face of generated ground, how much further from the level's floor an engine's mesh may take it: what is
/// left of the promise on heights, which is looser on terrain.
std::vector<float> height_leeways(const HalfEdgeMesh& mesh, double cell);

/// Polygons that are flat enough for an engine that knows no heights but those of their corners.
Paving flat_paving(const HalfEdgeMesh& mesh, double cell);

} // namespace navcheck::generate
