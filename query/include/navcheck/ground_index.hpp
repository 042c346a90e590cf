#pragma once

#include <navcheck/agent.hpp>
#include <navcheck/half_edge_mesh.hpp>
#include <navcheck/link.hpp>

#include <limits>
#include <memory>
#include <optional>

namespace navcheck {

struct RayEnd {
    GroundPoint point;
    /// The external edge that stopped the ray, or none if it got all the way.
    HalfEdgeId wall;
};

/// Finds points on a mesh. Any number of threads may query it at once, and no query allocates.
/// The mesh must outlive it. Copies share their data. A point that is not finite is on no ground.
class GroundIndex {
public:
    explicit GroundIndex(const HalfEdgeMesh& mesh);

    [[nodiscard]] const HalfEdgeMesh& mesh() const { return mesh_; }

    /// The ground straight over or under a point, edges included. Of stacked floors, the one nearest in height.
    [[nodiscard]] std::optional<GroundPoint> ground_at(const Point& point) const;
    /// The point of the ground that is nearest in space.
    [[nodiscard]] std::optional<GroundPoint>
    nearest_ground(const Point& point, double max_distance = std::numeric_limits<double>::infinity()) const;

    /// Where a marker stands: on the nearest floor within `reach` from above, and from twice `reach` below it to
    /// `reach` above it. Distance downwards counts half, and a marker over a slope stands straight below itself.
    [[nodiscard]] std::optional<GroundPoint> stand(const Point& marker, double reach = default_reach) const;
    /// The same for a place with no height: on the nearest floor from above and, of several, the one nearest height 0.
    [[nodiscard]] std::optional<GroundPoint> stand(double x, double y, double reach = default_reach) const;

private:
    struct Tree;
    HalfEdgeMesh mesh_;
    std::shared_ptr<const Tree> tree_;
};

/// Goes along the ground in a line that is straight from above, until it is over or under `towards` or meets a wall.
/// A wall that it only grazes does not stop it. It takes time for each face that it crosses, and does not allocate.
RayEnd cast_ray(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& towards);

} // namespace navcheck
