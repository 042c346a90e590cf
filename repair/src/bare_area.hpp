#pragma once

#include "geometry/clipping.hpp"

namespace navcheck {

/// The area from above of a clockwise face that lies in none of some others, which may overlap each other.
double bare_area(const Triangle& corners, std::vector<Triangle> covers);

} // namespace navcheck
