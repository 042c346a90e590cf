#pragma once

#include <navcheck/geometry.hpp>

#include <optional>

namespace navcheck {

struct CommonArea {
    double area = 0;
    Point centre;
};

/// What two clockwise faces both cover from above, if they come within `level` of each other's height there.
std::optional<CommonArea> level_overlap(const Triangle& a, const Triangle& b, double level);

} // namespace navcheck
