#pragma once

#include <navcheck/polygon_mesh.hpp>

#include "geometry/box_tree.hpp"

namespace navcheck {

/// The point of a triangle that is nearest in space.
Point nearest_on_triangle(const std::array<Point, 3>& corners, const Point& point);

/// The box of a polygon's corners, which must exist.
Box box_of(const PolygonMesh& mesh, PolygonId polygon);

} // namespace navcheck
