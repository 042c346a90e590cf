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

Hull::Hull(std::vector<Vertex> points) {
    std::ranges::sort(points, {}, [](const Vertex& at) { return std::pair{at.x, at.y}; });
    for (const std::int64_t turn : {1, -1}) {
        lower_size_ = chains_.size();
        for (const Vertex& point : points) {
            while (chains_.size() >= lower_size_ + 2 &&
                   turn * cross(chains_[chains_.size() - 2], chains_.back(), point) <= 0) {
                chains_.pop_back();
            }
            chains_.push_back(point);
        }
    }
}

Hull::Hull(const Hull& a, const Hull& b)
    : Hull([&] {
          std::vector<Vertex> points = a.chains_;
          points.insert(points.end(), b.chains_.begin(), b.chains_.end());
          return points;
      }()) {}

bool Hull::is_clear_of(const Triangle& face) const {
    for (std::size_t k = 0; k < 3; ++k) {
        const Vertex& a = face[k];
        const Vertex& b = face[(k + 1) % 3];
        // Along the chain that faces this edge's inner side, the distance falls and then rises.
        const std::span<const Vertex> chain = b.x >= a.x ? lower() : upper();
        const auto deepest = std::ranges::partition_point(
            chain.first(chain.size() - 1), [&](const Vertex& at) { return cross(a, b, *(&at + 1)) < cross(a, b, at); });
        if (cross(a, b, *deepest) >= 0) {
            return true;
        }
    }
    constexpr std::size_t few = 12;
    if (chains_.size() > few) {
        return false;
    }
    const auto below = [&](const Vertex& a, const Vertex& b) { return all_left_of(b, a, face); };
    const auto above = [&](const Vertex& a, const Vertex& b) { return all_left_of(a, b, face); };
    return std::ranges::adjacent_find(lower(), below) != lower().end() ||
           std::ranges::adjacent_find(upper(), above) != upper().end();
}

} // namespace navcheck
