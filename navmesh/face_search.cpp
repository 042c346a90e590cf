#include "navmesh/face_search.hpp"
#include "geometry/box_tree.hpp"
#include "navmesh/topology.hpp"

#include <limits>

namespace navcheck {

double height_at(const Triangle& corners, const Point& point) {
    const Point normal = normal_of(corners);
    const Point from = point - to_point(corners[0]);
    return static_cast<double>(corners[0].z) - (normal.x * from.x + normal.y * from.y) / normal.z;
}

void for_each_face_at(const GroundMesh& mesh, std::span<const Point> points,
                      const std::function<void(std::size_t, FaceId, double)>& visit) {
    if (points.empty()) {
        return;
    }
    std::vector<Box> boxes;
    for (const Point& point : points) {
        boxes.push_back({{point.x, point.y}, {point.x, point.y}});
    }
    const BoxTree tree{boxes};
    const auto is_tame = [](const Vertex& at) { return in_range(at, largest_max_coord) && std::isfinite(at.z); };
    for (const FaceId face : mesh.face_ids()) {
        if (has_missing_vertex(mesh, face)) {
            continue;
        }
        Triangle corners = mesh.triangle(face);
        if (!std::ranges::all_of(corners, is_tame) || cross(corners) == 0) {
            continue;
        }
        if (cross(corners) > 0) {
            std::swap(corners[0], corners[1]);
        }
        Box extent = box_of(corners);
        extent.min.z = extent.max.z = 0;
        const auto reaches = [&](const Box& box) {
            const auto is_inside = [&](std::size_t k) {
                return reaches_right_of(box, to_point(corners[k]), to_point(corners[(k + 1) % 3]), 0);
            };
            return box.touches(extent) && is_inside(0) && is_inside(1) && is_inside(2);
        };
        tree.search([&](const BoxTree::Node& node, std::uint32_t) { return reaches(node.box); },
                    [&](std::uint32_t index) {
                        if (reaches(boxes[index])) {
                            visit(index, face, height_at(corners, points[index]));
                        }
                        return false;
                    });
    }
}

std::vector<FaceId> nearest_faces(const GroundMesh& mesh, std::span<const Point> points) {
    std::vector<FaceId> faces(points.size());
    std::vector<double> distances(points.size(), std::numeric_limits<double>::infinity());
    for_each_face_at(mesh, points, [&](std::size_t index, FaceId face, double height) {
        if (const double distance = std::abs(height - points[index].z); distance < distances[index]) {
            distances[index] = distance;
            faces[index] = face;
        }
    });
    return faces;
}

} // namespace navcheck
