// Snap rounding (Hobby, "Practical segment intersection with finite precision output", 1999).
//
// Rounding just the crossing of two segments can bend them across a third. So the unit square round every end and
// every crossing is called hot, and each segment is led through the centre of every hot square that it passes. Then no
// two cross, and nothing changes sides: a clockwise face stays clockwise or, where it is very thin, closes up.

#include "geometry/snap_rounding.hpp"
#include "geometry/box_tree.hpp"

namespace navcheck {
namespace {

Box flat_box(const Vertex& a, const Vertex& b) {
    return box_of(to_point({a.x, a.y}), to_point({b.x, b.y}));
}

/// A square owns its left and lower side, which is the same as nudging the segment right by a little and up by less.
bool passes_square(const Segment& segment, const Vertex& centre) {
    if (!flat_box(segment.from, segment.to).touches(flat_box(centre, centre))) {
        return false;
    }
    const std::int64_t dx = std::int64_t{segment.to.x} - segment.from.x;
    const std::int64_t dy = std::int64_t{segment.to.y} - segment.from.y;
    const std::int64_t side = cross(segment.from, segment.to, centre);
    // Twice `side` is this for a line through the square's furthest corner.
    const std::int64_t reach = std::abs(dx) + std::abs(dy);
    if (std::abs(side) > reach) {
        return false;
    }
    const bool nudge_raises_side = dy != 0 ? dy > 0 : dx < 0;
    return 2 * std::abs(side) < reach || side == 0 || (2 * std::abs(side) == reach && nudge_raises_side == (side < 0));
}

void add_crossing(const Segment& a, const Segment& b, std::vector<Vertex>& hot) {
    const auto parts_ends = [](const Segment& line, const Segment& of) {
        const std::int64_t from = cross(line.from, line.to, of.from);
        const std::int64_t to = cross(line.from, line.to, of.to);
        return (from < 0 && to > 0) || (from > 0 && to < 0);
    };
    if (!parts_ends(a, b) || !parts_ends(b, a)) {
        return;
    }
    const auto before = static_cast<double>(cross(b.from, b.to, a.from));
    const auto after = static_cast<double>(cross(b.from, b.to, a.to));
    const Point at = to_point(a.from) + (to_point(a.to) - to_point(a.from)) * (before / (before - after));
    // Doubles may miss the square of a crossing on its border. One hot square too many does no harm.
    constexpr double doubt = 1e-4;
    for (const double x : {at.x - doubt, at.x + doubt}) {
        for (const double y : {at.y - doubt, at.y + doubt}) {
            const Vertex centre{static_cast<std::int32_t>(std::lround(x)), static_cast<std::int32_t>(std::lround(y))};
            if ((hot.empty() || hot.back() != centre) && passes_square(a, centre) && passes_square(b, centre)) {
                hot.push_back(centre);
            }
        }
    }
}

/// Visits the items whose boxes come within a unit of a segment.
template <class Visit>
void search_along(const BoxTree& tree, const Segment& segment, WorkLimit& work, Visit visit) {
    const Box extent = flat_box(segment.from, segment.to);
    const Point a = to_point(segment.from);
    const Point b = to_point(segment.to);
    tree.search(
        [&](const BoxTree::Node& node, std::uint32_t) {
            return work.spend() && node.box.touches(extent) && reaches_right_of(node.box, a, b, 1) &&
                   reaches_right_of(node.box, b, a, 1);
        },
        [&](std::uint32_t item) {
            visit(item);
            return !work.spend();
        });
}

std::vector<Vertex> hot_squares(std::span<const Segment> segments, WorkLimit& work) {
    std::vector<Box> boxes;
    std::vector<Vertex> hot;
    for (const auto& [from, to] : segments) {
        boxes.push_back(flat_box(from, to));
        hot.insert(hot.end(), {{from.x, from.y}, {to.x, to.y}});
    }
    const BoxTree tree{boxes};
    for (std::uint32_t index = 0; index < segments.size(); ++index) {
        search_along(tree, segments[index], work, [&](std::uint32_t other) {
            if (other < index) {
                add_crossing(segments[index], segments[other], hot);
            }
        });
    }
    std::ranges::stable_sort(hot, {}, place_key);
    hot.erase(std::unique(hot.begin(), hot.end()), hot.end());
    return hot;
}

} // namespace

Snapped snap_round(std::span<const Segment> segments, WorkLimit& work) {
    Snapped snapped{hot_squares(segments, work), {}};
    std::vector<Box> boxes(snapped.points.size());
    std::ranges::transform(snapped.points, boxes.begin(), [](const Vertex& at) { return flat_box(at, at); });
    const BoxTree tree{boxes};
    for (const Segment& segment : segments) {
        std::vector<std::uint32_t>& chain = snapped.chains.emplace_back();
        search_along(tree, segment, work, [&](std::uint32_t point) {
            if (passes_square(segment, snapped.points[point])) {
                chain.push_back(point);
            }
        });
        // From square to square it only ever moves away from its start, along both axes.
        std::ranges::stable_sort(chain, {}, [&](std::uint32_t point) {
            const Vertex& at = snapped.points[point];
            return std::abs(std::int64_t{at.x} - segment.from.x) + std::abs(std::int64_t{at.y} - segment.from.y);
        });
    }
    return snapped;
}

} // namespace navcheck
