#include "validate/src/overlap_geometry.hpp"

#include "navmesh/src/box_tree.hpp"
#include "navmesh/src/face_search.hpp"

#include <limits>

namespace navcheck {
namespace {

bool all_left_of(const Vertex& a, const Vertex& b, const Triangle& corners) {
    return std::ranges::all_of(corners, [&](const Vertex& corner) { return cross(a, b, corner) >= 0; });
}

bool an_edge_parts(const Triangle& face, const Triangle& other) {
    return all_left_of(face[0], face[1], other) || all_left_of(face[1], face[2], other) ||
           all_left_of(face[2], face[0], other);
}

std::vector<Point> clip_to_right_of(const std::vector<Point>& polygon, const Point& a, const Point& b) {
    std::vector<Point> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Point& from = polygon[index];
        const Point& to = polygon[(index + 1) % polygon.size()];
        const double from_side = cross_product(b - a, from - a).z;
        const double to_side = cross_product(b - a, to - a).z;
        if (from_side <= 0) {
            kept.push_back(from);
        }
        if ((from_side < 0 && to_side > 0) || (from_side > 0 && to_side < 0)) {
            kept.push_back(from + (to - from) * (from_side / (from_side - to_side)));
        }
    }
    return kept;
}

} // namespace

std::optional<CommonArea> level_overlap(const Triangle& a, const Triangle& b, double level) {
    if (an_edge_parts(a, b) || an_edge_parts(b, a)) {
        return std::nullopt;
    }
    std::vector<Point> common{to_point(a[0]), to_point(a[1]), to_point(a[2])};
    for (std::size_t k = 0; k < 3; ++k) {
        common = clip_to_right_of(common, to_point(b[k]), to_point(b[(k + 1) % 3]));
    }
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    Box extent{{least, least, least}, {most, most, most}};
    double area = 0;
    for (std::size_t index = 0; index < common.size(); ++index) {
        const Point& corner = common[index];
        const double rise = height_at(b, corner) - corner.z;
        least = std::min(least, rise);
        most = std::max(most, rise);
        const Point between = corner + Point{0, 0, rise / 2};
        extent.include({between, between});
        area -= cross_product(corner - common[0], common[(index + 1) % common.size()] - common[0]).z / 2;
    }
    constexpr double rounding = 1e-6;
    if (least > level + rounding || most < -level - rounding) {
        return std::nullopt;
    }
    return CommonArea{area, midpoint(extent.min, extent.max)};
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
