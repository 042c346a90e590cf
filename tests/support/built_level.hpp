#pragma once

#include "ground_truth.hpp"
#include "navmesh/mesh_info.hpp"
#include "repair_promises.hpp"
#include "support/meshes.hpp"

#include <navcheck/import.hpp>
#include <navcheck/mesh.hpp>
#include <navcheck/repair.hpp>

#include <cmath>
#include <numbers>

namespace navcheck::test {

inline double between(std::mt19937& random, double low, double high) {
    return low + (high - low) * pick(random, 0, 99'999) / 99'999;
}

/// A level as a designer builds it, in exact coordinates, which is turned by some angle before it is rounded.
class BuiltLevel {
public:
    explicit BuiltLevel(double degrees, const Point& shift = {})
        : angle_(degrees * std::numbers::pi / 180), shift_(shift) {}
    explicit BuiltLevel(std::mt19937& random)
        : BuiltLevel(between(random, 0, 360), {between(random, -5000, 5000), between(random, -5000, 5000)}) {}

    [[nodiscard]] Point placed(const Point& at) const {
        return {shift_.x + at.x * std::cos(angle_) - at.y * std::sin(angle_),
                shift_.y + at.x * std::sin(angle_) + at.y * std::cos(angle_), at.z};
    }

    /// Counter-clockwise from its front.
    void add(const std::vector<Point>& corners, int material = -1) {
        for (const Point& corner : corners) {
            polygons_.indices.push_back(polygons_.positions.size());
            polygons_.positions.push_back(placed(corner));
        }
        polygons_.sizes.push_back(corners.size());
        polygons_.materials.push_back(material);
    }
    /// From height `z0` at `x0` to `z1` at `x1`.
    void add_floor(double x0, double y0, double x1, double y1, double z0, double z1, int material = -1) {
        add({{x0, y0, z0}, {x1, y0, z1}, {x1, y1, z1}, {x0, y1, z0}}, material);
    }
    enum class Faces { outwards, inwards };
    void add_box(const Point& low, const Point& high, Faces faces = Faces::outwards) {
        const auto corner = [&](int k, double z) {
            return Point{k % 4 == 1 || k % 4 == 2 ? high.x : low.x, k % 4 >= 2 ? high.y : low.y, z};
        };
        const auto add_side = [&](std::vector<Point> corners) {
            std::reverse(faces == Faces::inwards ? corners.begin() : corners.end(), corners.end());
            add(corners);
        };
        add_side({corner(0, high.z), corner(1, high.z), corner(2, high.z), corner(3, high.z)});
        add_side({corner(3, low.z), corner(2, low.z), corner(1, low.z), corner(0, low.z)});
        for (int k = 0; k < 4; ++k) {
            add_side({corner(k, low.z), corner(k + 1, low.z), corner(k + 1, high.z), corner(k, high.z)});
        }
    }
    void add(const GroundMesh& mesh) {
        for (const FaceId face : mesh.face_ids()) {
            const auto [a, b, c] = mesh.triangle(face);
            add({to_point(a), to_point(c), to_point(b)});
        }
    }

    [[nodiscard]] const Polygons& polygons() const { return polygons_; }
    [[nodiscard]] Document imported(ImportOptions options = {}) const {
        options.placement = {UpAxis::z, 1};
        return *import_polygons(polygons_, options);
    }

    /// The face of a mesh made from this level that lies at a point of the design, or none.
    [[nodiscard]] FaceId face_at(const GroundMesh& mesh, const Point& at, double within = 0.02) const {
        for (const fuzz::Hit& hit : fuzz::hits_at(mesh, placed(at))) {
            if (std::abs(hit.height - at.z) <= within) {
                return hit.face;
            }
        }
        return {};
    }
    [[nodiscard]] bool are_joined(const GroundMesh& mesh, const Point& a, const Point& b) const {
        const std::vector<std::uint32_t> parts = fuzz::parts_of(mesh);
        return parts.at(face_at(mesh, a, 2).index()) == parts.at(face_at(mesh, b, 2).index());
    }

private:
    double angle_;
    Point shift_;
    Polygons polygons_;
};

inline Names actions(const RepairResult& result) {
    Names names;
    for (const Change& change : result ? result.changes : result.refusals) {
        names.push_back(label(change.action, change.subject));
    }
    return names;
}

using fuzz::join_warnings;

/// Every face with vertices of its own.
inline GroundMesh unwelded(const GroundMesh& mesh) {
    GroundMesh soup;
    for (const FaceId face : mesh.face_ids()) {
        const auto [a, b, c] = mesh.triangle(face);
        soup.add_face({soup.add_vertex(a), soup.add_vertex(b), soup.add_vertex(c)});
        for (const FaceAttribute which : face_attributes) {
            soup.set_attribute(face, which, mesh.attribute(face, which));
        }
    }
    return soup;
}

inline double tallest_step(const GroundMesh& mesh) {
    const Links links{mesh};
    double tallest = 0;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        if (links.twin(edge)) {
            tallest = std::max(tallest, std::abs(double{mesh.corner(edge).z} - mesh.corner(next(links.twin(edge))).z));
        }
    }
    return tallest;
}

} // namespace navcheck::test
