#pragma once

#include <navcheck/geometry.hpp>

namespace navcheck {

/// The point of a triangle that is nearest in space.
Point nearest_on_triangle(const std::array<Point, 3>& corners, const Point& point);

} // namespace navcheck
