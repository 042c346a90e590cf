#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/height_field.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck::tiling {

/// The heights of the ground under one polygon. Points are in the mesh's own axes.
class Relief {
public:
    /// `leeways` has, for every face of the ground, how far a detail mesh may stray from it.
    Relief(const HalfEdgeMesh& ground, std::span<const FaceId> faces, std::span<const float> leeways);

    /// One of the faces that lie there or, beside them all, that is nearest.
    [[nodiscard]] FaceId face_at(const Point& at) const;
    [[nodiscard]] double height_at(const Point& at) const;
    /// Triangles over a convex part of the polygon, whose corners run counter-clockwise. Nothing if they would be more
    /// than a detail mesh of Detour's holds.
    [[nodiscard]] std::optional<HeightField> detail_over(std::span<const Point> corners) const;

private:
    struct Facet {
        FaceId face;
        std::array<Point, 3> corners;
        Box box;
        double leeway = 0;
    };

    [[nodiscard]] std::optional<HeightField::Miss> worst_miss(const std::array<Point, 3>& triangle,
                                                              std::span<const Point> outline) const;

    HalfEdgeMesh ground_;
    std::vector<Facet> facets_;
};

} // namespace navcheck::tiling
