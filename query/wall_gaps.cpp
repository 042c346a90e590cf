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

WallTree::WallTree(std::vector<Wall> walls)
    : walls_(std::move(walls)), tree_(boxes_of(walls_)), islands_(tree_.nodes().size(), several) {
    for (std::size_t index = islands_.size(); index-- > 0;) {
        const BoxTree::Node& node = tree_.nodes()[index];
        if (node.child != 0) {
            islands_[index] = islands_[node.child] == islands_[node.child + 1] ? islands_[node.child] : several;
            continue;
        }
        const std::span<const std::uint32_t> items = tree_.items(node);
        const auto is_like_first = [&](std::uint32_t item) {
            return walls_[item].island == walls_[items.front()].island;
        };
        islands_[index] =
            !items.empty() && std::ranges::all_of(items, is_like_first) ? walls_[items.front()].island : several;
    }
}

std::optional<WallTree::Sighting> WallTree::first_in(const Sight& sight, WorkLimit& work, const Choice& takes) const {
    const Box swept = box_of(sight.from + sight.heading * sight.nearest, sight.from + sight.heading * sight.furthest)
                          .grown({same_gap, same_gap, sight.most_rise});
    std::optional<Sighting> best;
    const auto enter = [&](const BoxTree::Node& node, std::uint32_t index) {
        return work.spend() && node.box.touches(swept) && may_have(index, takes);
    };
    tree_.search(enter, [&](std::uint32_t index) {
        const Wall& wall = walls_[index];
        const Point along = wall.end - wall.start;
        // Its ground lies to its right, so a line that comes from outside sees it run from right to left.
        const double across = cross_product(sight.heading, along).z;
        const double share = across > 0 ? cross_product(wall.start - sight.from, sight.heading).z / across : -1;
        const Point at = wall.start + along * share;
        const double ahead = dot(at - sight.from, sight.heading);
        if (share >= 0 && share <= 1 && ahead >= sight.nearest && ahead <= sight.furthest &&
            std::abs(at.z - sight.from.z) <= sight.most_rise && (!takes || takes(wall.island)) &&
            (!best || length(at - sight.from) < length(best->at - sight.from))) {
            best = {&wall, at};
        }
        return false;
    });
    return work.is_passed() ? std::nullopt : best;
}

std::optional<WallGap> WallTree::gap_to(std::span<const Wall> others, WorkLimit& work, const Choice& takes) const {
    std::optional<WallGap> best;
    Approach best_approach;
    double furthest = std::numeric_limits<double>::max();
    // Of equal gaps, the one between the longest stretch of wall is the likeliest to be a way that was meant.
    const auto rank = [](const Approach& approach) {
        return std::tuple{-approach.facing, approach.to.x, approach.to.y, approach.from.x, approach.from.y};
    };
    for (const Wall& other : others) {
        const Box near = box_of(other.start, other.end);
        const auto bound = [&](const Box& box, std::uint32_t node) {
            return work.spend() && may_have(node, takes) ? length(space_between(box, near))
                                                         : std::numeric_limits<double>::infinity();
        };
        tree_.search_nearest(furthest, bound, [&](std::uint32_t index) {
            if (takes && !takes(walls_[index].island)) {
                return;
            }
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
