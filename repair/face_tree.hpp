#pragma once

#include "geometry/clipping.hpp"
#include "geometry/occupancy.hpp"
#include "geometry/shape_tree.hpp"
#include "navmesh/face_search.hpp"
#include "repair/edit_mesh.hpp"

namespace navcheck {

/// Finds which of some faces share area from above with a triangle. The faces must have area, and not change.
class FaceTree {
public:
    FaceTree(const EditMesh& mesh, std::vector<FaceId> faces)
        : mesh_(mesh), faces_(std::move(faces)),
          tree_(boxes_of_faces(), [&](std::uint32_t item) { return points_of(mesh_.triangle(faces_[item])); }) {}

    /// Calls `visit(face, its corners clockwise)`, until that returns true, for each that shares area with a clockwise
    /// triangle. It may pass over those that lie wholly outside the heights from `low` to `high`.
    template <class Visit>
    bool search(const Triangle& corners, double low, double high, Visit&& visit) const {
        Box extent = box_of(corners);
        extent.min.z = low;
        extent.max.z = high;
        return tree_.search(
            points_of(corners), extent, 0, [] { return true; },
            [&](std::uint32_t item) {
                const Triangle other = turned_up(mesh_.triangle(faces_[item]));
                return !share_no_area(corners, other) && visit(faces_[item], other);
            });
    }

    /// The same for those that may come within `reach` of it in height.
    template <class Visit>
    bool search(const Triangle& corners, double reach, Visit&& visit) const {
        const Box box = box_of(corners);
        return search(corners, box.min.z - reach, box.max.z + reach, visit);
    }

    /// There must be a face.
    [[nodiscard]] Occupancy occupancy() const { return {tree_.boxes(), tree_.whole()}; }

private:
    [[nodiscard]] std::vector<Box> boxes_of_faces() const {
        std::vector<Box> boxes(faces_.size());
        std::ranges::transform(faces_, boxes.begin(), [&](FaceId face) { return box_of(mesh_.triangle(face)); });
        return boxes;
    }

    const EditMesh& mesh_;
    std::vector<FaceId> faces_;
    ShapeTree tree_;
};

/// The faces that point up and lie over or under one of a few others: far fewer than all, to build a tree of.
inline FaceTree ground_near(const EditMesh& mesh, const std::vector<FaceId>& few, double reach) {
    if (few.empty()) {
        return {mesh, {}};
    }
    const FaceTree of_few{mesh, few};
    const Occupancy occupancy = of_few.occupancy();
    return {mesh, mesh.faces_where([&](FaceId face) {
                const Triangle corners = mesh.triangle(face);
                return cross(corners) < 0 && occupancy.may_touch(box_of(corners)) &&
                       of_few.search(corners, reach, [](FaceId, const Triangle&) { return true; });
            })};
}

/// How far a face lies above another, at least and at most, over a piece of the first.
inline std::pair<double, double> height_above(std::span<const Point> piece, const Triangle& other) {
    std::pair<double, double> range{INFINITY, -INFINITY};
    for (const Point& at : piece) {
        const double above = at.z - height_at(other, at);
        range = {std::min(range.first, above), std::max(range.second, above)};
    }
    return range;
}

} // namespace navcheck
