#pragma once

#include "query/floor_plan.hpp"

namespace navcheck {

/// Leads from a mesh to its plan. Looking a point up by x and y would not tell storeys apart.
class Anchors {
public:
    Anchors(const HalfEdgeMesh& mesh, const FloorPlan& plan);

    /// The point is moved a hair into its face, so that it is never on a wall.
    [[nodiscard]] Spot spot_of(const HalfEdgeMesh& mesh, const FloorPlan& plan, const GroundPoint& point) const;

private:
    /// For each face of the mesh, the face of the plan that holds one point of it.
    std::vector<PlanFace> faces_;
};

/// The other way, for a vertex of the plan.
GroundPoint ground_of(const HalfEdgeMesh& mesh, const FloorPlan& plan, PlanVertex vertex);

/// The spot that a straight line from another leads to; nothing if a wall is in the way.
std::optional<Spot> walk_to(const FloorPlan& plan, const Spot& from, const Vec& to);

} // namespace navcheck
