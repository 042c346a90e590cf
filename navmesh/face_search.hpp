#pragma once

#include <navcheck/mesh.hpp>

#include <functional>

namespace navcheck {

/// The height of a face's plane over a point. The face must have area from above.
double height_at(const Triangle& corners, const Point& point);

/// Calls `visit(point number, face, height there)` for each face that lies over or under each point, edges included.
/// Faces with a missing or wild corner, or no area from above, are passed over.
void for_each_face_at(const GroundMesh& mesh, std::span<const Point> points,
                      const std::function<void(std::size_t, FaceId, double)>& visit);

/// For each point, the face over or under it that is nearest in height, or none.
std::vector<FaceId> nearest_faces(const GroundMesh& mesh, std::span<const Point> points);

} // namespace navcheck
