#include "validate/overlap_geometry.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/clipping.hpp"
#include "navmesh/face_search.hpp"

#include <limits>

namespace navcheck {

std::optional<CommonArea> level_overlap(const Triangle& a, const Triangle& b, double level) {
    const std::vector<Point> common = common_piece(a, b);
    if (common.empty()) {
        return std::nullopt;
    }
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    Box extent{{least, least, least}, {most, most, most}};
    for (const Point& corner : common) {
        const double rise = height_at(b, corner) - corner.z;
        least = std::min(least, rise);
        most = std::max(most, rise);
        const Point between = corner + Point{0, 0, rise / 2};
        extent.include({between, between});
    }
    constexpr double rounding = 1e-6;
    if (least > level + rounding || most < -level - rounding) {
        return std::nullopt;
    }
    return CommonArea{polygon_area(common), midpoint(extent.min, extent.max)};
}

} // namespace navcheck
