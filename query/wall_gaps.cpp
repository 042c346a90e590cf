#include "query/wall_gaps.hpp"

#include <limits>

namespace navcheck {
namespace {

/// Gaps that differ by less are equal.
constexpr double same_gap = 1e-6;

std::vector<Box> boxes_of(std::span<const Wall> walls) {
    std::vector<Box> boxes;
    boxes.reserve(walls.size());
    for (const Wall& wall : walls) {
        boxes.push_back(box_of(wall.start, wall.end));
    }
    return boxes;
}

double share_nearest(const Wall& wall, const Point& point) {
    const Point along = wall.end - wall.start;
    return wall.start == wall.end ? 0 : std::clamp(dot(point - wall.start, along) / dot(along, along), 0.0, 1.0);
}

Point point_nearest(const Wall& wall, const Point& point) {
    return wall.start + (wall.end - wall.start) * share_nearest(wall, point);
}

struct Approach {
    Point from;
    Point to;
    /// For parallel walls, the length along which they face each other.
    double facing = 0;
};

/// After Ericson, "Real-time collision detection" (2005), 5.1.9. Parallel walls meet in the middle of their common
/// part.
Approach nearest_approach(const Wall& one, const Wall& other) {
    const Point along = one.end - one.start;
    const Point other_along = other.end - other.start;
    const Point normal = cross_product(along, other_along);
    double share = 0;
    double facing = 0;
    if (dot(normal, normal) > 1e-18 * dot(along, along) * dot(other_along, other_along)) {
        share = std::clamp(dot(cross_product(other.start - one.start, other_along), normal) / dot(normal, normal), 0.0,
                           1.0);
    } else {
        const double first = share_nearest(one, other.start);
        const double last = share_nearest(one, other.end);
        share = (first + last) / 2;
        facing = std::abs(last - first) * length(along);
    }
    const Point to = point_nearest(other, one.start + along * share);
    return {point_nearest(one, to), to, facing};
}

} // namespace

WallTree::WallTree(std::vector<Wall> walls) : walls_(std::move(walls)), tree_(boxes_of(walls_)) {}

std::optional<WallGap> WallTree::gap_to(std::span<const Wall> others, WorkLimit& work) const {
    std::optional<WallGap> best;
    Approach best_approach;
    double furthest = std::numeric_limits<double>::max();
    // Of equal gaps, the one between the longest stretch of wall is the likeliest to be a way that was meant.
    const auto rank = [](const Approach& approach) {
        return std::tuple{-approach.facing, approach.to.x, approach.to.y, approach.from.x, approach.from.y};
    };
    for (const Wall& other : others) {
        const Box near = box_of(other.start, other.end);
        const auto bound = [&](const Box& box) {
            return work.spend() ? length(space_between(box, near)) : std::numeric_limits<double>::infinity();
        };
        tree_.search_nearest(furthest, bound, [&](std::uint32_t index) {
            const Approach approach = nearest_approach(walls_[index], other);
            const Point across = approach.to - approach.from;
            if (length(across) < furthest - 2 * same_gap ||
                (length(across) <= furthest && rank(approach) < rank(best_approach))) {
                furthest = std::min(furthest, length(across) + same_gap);
                best_approach = approach;
                best = {
                    {length_from_above(across), across.z, approach.from, approach.to}, walls_[index].edge, other.edge};
            }
        });
    }
    return work.is_passed() ? std::nullopt : best;
}

} // namespace navcheck
