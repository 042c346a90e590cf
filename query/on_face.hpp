#pragma once

#include "geometry/plane.hpp"
#include "navmesh/face_search.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck {

/// The point of a face over or under `at`. Rounding cannot take its height outside the face's own.
inline GroundPoint on_face(const HalfEdgeMesh& mesh, FaceId face, const Vec& at) {
    const Triangle corners = mesh.triangle(face);
    const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    return {face, {at.x, at.y, std::clamp<double>(height_at(corners, {at.x, at.y}), low, high)}};
}

/// Rounding errors in the coordinates of points this far out stay a thousand times smaller than this.
inline double slack_at(double largest_coordinate) {
    return std::max(largest_coordinate, 1000.0) * 1e-12;
}

} // namespace navcheck
