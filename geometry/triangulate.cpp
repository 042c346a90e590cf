#include "geometry/triangulate.hpp"
#include "geometry/box_tree.hpp"

#include <deque>
#include <numeric>

namespace navcheck {
namespace {

/// Positive when a, b, c run counter-clockwise in the xy plane.
double turn(const Point& a, const Point& b, const Point& c) {
    return cross_product(b - a, c - a).z;
}

/// The corners as seen along the polygon's normal, so that they run counter-clockwise.
std::vector<Point> flattened(std::span<const Point> corners) {
    const Point normal = polygon_normal(corners);
    const bool from_above = 4 * std::abs(normal.z) >= length_from_above(normal);
    std::vector<Point> flat;
    flat.reserve(corners.size());
    for (const Point& at : corners) {
        if (from_above) {
            flat.push_back({at.x, normal.z < 0 ? -at.y : at.y});
        } else if (std::abs(normal.x) > std::abs(normal.y)) {
            flat.push_back({at.y, normal.x < 0 ? -at.z : at.z});
        } else {
            flat.push_back({at.z, normal.y < 0 ? -at.x : at.x});
        }
    }
    return flat;
}

std::vector<Box> point_boxes(std::span<const Point> points) {
    std::vector<Box> boxes(points.size());
    std::ranges::transform(points, boxes.begin(), [](const Point& at) { return Box{at, at}; });
    return boxes;
}

class EarClipper {
public:
    explicit EarClipper(std::vector<Point> corners)
        : at_(std::move(corners)), tree_(point_boxes(at_)), before_(at_.size()), after_(at_.size()), left_(at_.size()) {
        std::iota(after_.begin(), after_.end(), std::uint32_t{1});
        after_.back() = 0;
        for (std::uint32_t corner = 0; corner < at_.size(); ++corner) {
            before_[after_[corner]] = corner;
        }
    }

    std::vector<CornerTriple> run() {
        // Clipping can free only its two neighbours, except where the outline touches itself: hence more passes.
        for (std::size_t was = 0, passes = 0; left_ > 3 && left_ != was && passes < 8; ++passes) {
            was = left_;
            clip_ears();
        }
        while (left_ > 2) {
            clip(after_[first_]);
        }
        return std::move(triangles_);
    }

private:
    static constexpr std::uint32_t clipped = UINT32_MAX;

    /// Takes every other corner in turn, which keeps the triangles, and so the searches, small.
    void clip_ears() {
        std::deque<std::pair<std::uint32_t, std::size_t>> waiting;
        std::vector<std::size_t> stamps(at_.size());
        for (std::uint32_t corner = after_[first_]; waiting.size() < left_; corner = after_[corner]) {
            waiting.emplace_back(corner, 0);
        }
        for (; !waiting.empty() && left_ > 3; waiting.pop_front()) {
            if (const auto [corner, stamp] = waiting.front();
                after_[corner] != clipped && stamp == stamps[corner] && is_ear(corner)) {
                for (const std::uint32_t neighbour : {before_[corner], after_[corner]}) {
                    waiting.emplace_back(neighbour, ++stamps[neighbour]);
                }
                clip(corner);
            }
        }
    }

    [[nodiscard]] bool is_ear(std::uint32_t corner) const {
        const Point& a = at_[before_[corner]];
        const Point& b = at_[corner];
        const Point& c = at_[after_[corner]];
        if (turn(a, b, c) <= 0) {
            return false;
        }
        Box extent = box_of(a, b);
        extent.include({c, c});
        const auto reaches = [&](const Box& box) {
            return box.touches(extent) && reaches_right_of(box, b, a, 0) && reaches_right_of(box, c, b, 0) &&
                   reaches_right_of(box, a, c, 0);
        };
        return !tree_.search([&](const BoxTree::Node& node, std::uint32_t) { return reaches(node.box); },
                             [&](std::uint32_t other) {
                                 const Point& p = at_[other];
                                 return after_[other] != clipped && p != a && p != b && p != c && reaches({p, p});
                             });
    }

    void clip(std::uint32_t corner) {
        triangles_.push_back({before_[corner], corner, after_[corner]});
        after_[before_[corner]] = after_[corner];
        before_[after_[corner]] = before_[corner];
        first_ = corner == first_ ? after_[corner] : first_;
        after_[corner] = clipped;
        --left_;
    }

    std::vector<Point> at_;
    BoxTree tree_;
    std::vector<std::uint32_t> before_;
    std::vector<std::uint32_t> after_;
    std::size_t left_;
    std::uint32_t first_ = 0;
    std::vector<CornerTriple> triangles_;
};

/// Whether the way from a ring's corner to a point starts on the left of the ring.
bool leaves_inwards(std::span<const Point> ring, std::size_t corner, const Point& to) {
    const Point& before = ring[(corner + ring.size() - 1) % ring.size()];
    const Point& after = ring[(corner + 1) % ring.size()];
    const bool left_of_arriving = turn(before, ring[corner], to) > 0;
    const bool left_of_leaving = turn(ring[corner], after, to) > 0;
    return turn(before, ring[corner], after) > 0 ? left_of_arriving && left_of_leaving
                                                 : left_of_arriving || left_of_leaving;
}

bool edges_cross(const Point& from, const Point& to, const Point& a, const Point& b) {
    return turn(from, to, a) * turn(from, to, b) < 0 && turn(a, b, from) * turn(a, b, to) < 0;
}

bool is_blocked(std::span<const Point> ring, const Point& from, const Point& to) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Point& a = ring[index];
        const Point& b = ring[(index + 1) % ring.size()];
        const bool passes_corner = turn(from, to, a) == 0 && dot(from - a, to - a) < 0;
        if (passes_corner || edges_cross(from, to, a, b)) {
            return true;
        }
    }
    return false;
}

} // namespace

Point polygon_normal(std::span<const Point> corners) {
    Point normal;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        normal = normal + cross_product(corners[index - 1] - corners[0], corners[index] - corners[0]);
    }
    return normal;
}

std::vector<CornerTriple> triangulate(std::span<const Point> corners) {
    std::vector<Point> flat = flattened(corners);
    if (flat.size() == 4 && turn(flat[0], flat[1], flat[2]) > 0 && turn(flat[0], flat[2], flat[3]) > 0) {
        return {{0, 1, 2}, {0, 2, 3}};
    }
    return EarClipper{std::move(flat)}.run();
}

bool crosses_itself(std::span<const Point> corners) {
    const std::vector<Point> at = flattened(corners);
    if (at.size() == 4) {
        return edges_cross(at[0], at[1], at[2], at[3]) || edges_cross(at[1], at[2], at[3], at[0]);
    }
    const auto end_of = [&](std::size_t edge) -> const Point& { return at[(edge + 1) % at.size()]; };
    std::vector<Box> boxes(at.size());
    for (std::size_t edge = 0; edge < at.size(); ++edge) {
        boxes[edge] = box_of(at[edge], end_of(edge));
    }
    const BoxTree tree{boxes};
    for (std::size_t edge = 0; edge < at.size(); ++edge) {
        const Point& a = at[edge];
        const Point& b = end_of(edge);
        const auto reaches = [&](const BoxTree::Node& node, std::uint32_t) {
            return node.box.touches(boxes[edge]) && reaches_right_of(node.box, a, b, 0) &&
                   reaches_right_of(node.box, b, a, 0);
        };
        if (tree.search(reaches, [&](std::uint32_t other) { return edges_cross(a, b, at[other], end_of(other)); })) {
            return true;
        }
    }
    return false;
}

std::vector<Point> bridge_holes(std::vector<Point> outline, std::vector<std::vector<Point>> holes) {
    // From right to left, each from its rightmost corner, so that no later hole is in the way of a bridge.
    for (std::vector<Point>& hole : holes) {
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, &Point::x));
    }
    std::ranges::stable_sort(holes, std::greater{}, [](const std::vector<Point>& hole) { return hole[0].x; });
    for (std::vector<Point>& hole : holes) {
        const Point from = hole[0];
        std::vector<std::pair<double, std::size_t>> by_distance;
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            if (outline[corner].x > from.x && leaves_inwards(outline, corner, from)) {
                by_distance.emplace_back(length(outline[corner] - from), corner);
            }
        }
        std::ranges::sort(by_distance);
        const auto found = std::ranges::find_if(
            by_distance, [&](const auto& entry) { return !is_blocked(outline, from, outline[entry.second]); });
        if (found == by_distance.end()) {
            return {};
        }
        hole.insert(hole.end(), {from, outline[found->second]});
        outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(found->second) + 1, hole.begin(), hole.end());
    }
    return outline;
}

} // namespace navcheck
