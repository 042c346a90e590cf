#include "navmesh/polygon_outline.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <algorithm>
#include <numbers>

namespace navcheck {

template <class CornerAt>
const PolygonOutline& PolygonOutline::take(std::uint32_t size, CornerAt corner_at) {
    corners_.clear();
    size_ = size;
    double largest = 0;
    for (std::uint32_t k = 0; k < size; ++k) {
        const Vec at = corner_at(k);
        largest = std::max({largest, std::abs(at.x), std::abs(at.y)});
        if (corners_.empty() || at != corners_.back().first) {
            corners_.emplace_back(at, k);
        }
    }
    if (corners_.size() > 1 && corners_.back().first == corners_.front().first) {
        corners_.pop_back();
    }
    area_ = 0;
    for (std::size_t k = 2; k < corners_.size(); ++k) {
        area_ += leftward(corners_[k - 1].first - corners_[0].first, corners_[k].first - corners_[0].first) / 2;
    }
    // The most by which rounding to a float moves a coordinate.
    noise_ = largest * 0x1p-24;
    return *this;
}

const PolygonOutline& PolygonOutline::of(const PolygonMesh& mesh, PolygonId polygon) {
    return take(mesh.size(polygon), [&](std::uint32_t k) { return stored_corner(mesh, polygon, k); });
}

const PolygonOutline& PolygonOutline::of(std::span<const Vec> corners) {
    return take(static_cast<std::uint32_t>(corners.size()), [&](std::uint32_t k) { return corners[k]; });
}

bool PolygonOutline::is_flat() const {
    const Vec first = corners_.front().first;
    const Vec far =
        std::ranges::max(corners_, {}, [&](const auto& corner) { return squared(corner.first - first); }).first;
    const double width = noise_ * norm(far - first);
    return std::ranges::all_of(
        corners_, [&](const auto& corner) { return std::abs(leftward(far - first, corner.first - first)) <= width; });
}

std::optional<std::uint32_t> PolygonOutline::reflex_corner() const {
    const std::size_t count = corners_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Vec in = corners_[index].first - corners_[(index + count - 1) % count].first;
        const Vec out = corners_[(index + 1) % count].first - corners_[index].first;
        // A straight corner that was computed in floats is off by several last places.
        if ((area_ < 0 ? 1 : -1) * leftward(in, out) > 16 * noise_ * (rough_norm(in) + rough_norm(out))) {
            return corners_[index].second;
        }
    }
    return std::nullopt;
}

bool PolygonOutline::winds_twice() const {
    const std::size_t count = corners_.size();
    double turned = 0;
    for (std::size_t index = 0; count > 4 && index < count; ++index) {
        const Vec in = corners_[index].first - corners_[(index + count - 1) % count].first;
        const Vec out = corners_[(index + 1) % count].first - corners_[index].first;
        turned += std::atan2(leftward(in, out), along(in, out));
    }
    return std::abs(turned) > 3 * std::numbers::pi;
}

PolygonShape PolygonOutline::shape(double upward) const {
    if (size_ < 3 || is_flat()) {
        return PolygonShape::flat;
    }
    if (upward * area_ < 0) {
        return PolygonShape::facing_down;
    }
    return size_ > 3 && (reflex_corner() || winds_twice()) ? PolygonShape::concave : PolygonShape::sound;
}

double upward_sign(const PolygonMesh& mesh, std::size_t group) {
    if (mesh.placement.axes == Axes::space) {
        return mesh.lists_clockwise != mesh.placement.flip ? -1 : 1;
    }
    double area = 0;
    for (const PolygonId polygon : mesh.polygons_of(group)) {
        area += mesh.is_ground(polygon) ? signed_area(mesh, polygon) : 0;
    }
    return area < 0 || (area == 0 && mesh.lists_clockwise) ? -1 : 1;
}

} // namespace navcheck
