#pragma once

#include <navcheck/geometry.hpp>

#include "base/text.hpp"

namespace navcheck {

/// "(x, y, z)".
inline std::string point_text(const Point& point) {
    return "(" + number_text(point.x) + ", " + number_text(point.y) + ", " + number_text(point.z) + ")";
}

inline std::string point_text(const Vertex& vertex) {
    return point_text(to_point(vertex));
}

} // namespace navcheck
