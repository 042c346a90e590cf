#pragma once

#include "geometry/vectors.hpp"

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace navcheck {

struct Box {
    Point min;
    Point max;

    void include(const Box& other) { *this = {lowest(min, other.min), highest(max, other.max)}; }
    [[nodiscard]] Box grown(const Point& margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }
};

/// How far apart two boxes are along each axis.
inline Point space_between(const Box& a, const Box& b) {
    return highest(highest(a.min - b.max, b.min - a.max), {});
}

inline Box box_of(const Point& a, const Point& b) {
    return {lowest(a, b), highest(a, b)};
}
inline Box box_of(const Triangle& corners) {
    Box box = box_of(to_point(corners[0]), to_point(corners[1]));
    box.include({to_point(corners[2]), to_point(corners[2])});
    return box;
}

inline std::array<Point, 3> points_of(const Triangle& corners) {
    return {to_point(corners[0]), to_point(corners[1]), to_point(corners[2])};
}
inline Box box_round(std::span<const Point> corners) {
    Box box{corners[0], corners[0]};
    for (const Point& corner : corners.subspan(1)) {
        box.include({corner, corner});
    }
    return box;
}

/// False when the whole box lies more than `margin` to the left of the line from a to b, seen from above.
inline bool reaches_right_of(const Box& box, const Point& a, const Point& b, double margin) {
    const Point along = b - a;
    const Point rightmost{along.y > 0 ? box.max.x : box.min.x, along.x > 0 ? box.min.y : box.max.y};
    return cross_product(along, rightmost - a).z <= margin * (std::abs(along.x) + std::abs(along.y));
}

/// The same for each side of a clockwise convex polygon, or both sides of a segment. Without this, a long diagonal
/// would meet all that is in its box.
inline bool reaches_into(const Box& box, std::span<const Point> corners, double margin) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
        if (!reaches_right_of(box, corners[k], corners[k + 1 == corners.size() ? 0 : k + 1], margin)) {
            return false;
        }
    }
    return true;
}

/// A fixed tree of boxes. Unlike Boost's R-tree, it lets the caller prune by any test and count the work,
/// which long diagonal edges and the work limit need.
class BoxTree {
public:
    struct Node {
        Box box;
        /// The range of `items()` below it.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        /// The first of its two children, which come later in `nodes()`; 0 for a leaf.
        std::uint32_t child = 0;
    };

    /// Item i has box i. The boxes must be finite. A tree that steep things are to search gives height less weight.
    explicit BoxTree(std::span<const Box> boxes, double height_weight = 1);

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const std::uint32_t> items(const Node& node) const {
        return std::span{items_}.subspan(node.first, node.count);
    }

    /// Calls `visit` with each item of every leaf that `enter(node, index)` lets it reach, until that returns true.
    template <class Enter, class Visit>
    bool search(Enter&& enter, Visit&& visit) const {
        std::array<std::uint32_t, 64> waiting; // Median splits keep the depth below 33.
        waiting[0] = 0;
        for (std::size_t size = nodes_.empty() ? 0 : 1; size > 0;) {
            const std::uint32_t index = waiting[--size];
            const Node& node = nodes_[index];
            if (!enter(node, index)) {
                continue;
            }
            if (node.child != 0) {
                waiting[size++] = node.child + 1;
                waiting[size++] = node.child;
            } else if (std::ranges::any_of(items(node), std::ref(visit))) {
                return true;
            }
        }
        return false;
    }

    /// Calls `visit` with the items of each leaf for whose box `bound` is at most `best`, nearer halves first.
    /// `visit` may lower `best`. `bound` may take the number of the node as well.
    template <class Bound, class Visit>
    void search_nearest(const double& best, Bound&& bound, Visit&& visit) const {
        struct Waiting {
            double bound;
            std::uint32_t node;
        };
        const auto bound_of = [&](std::uint32_t node) {
            if constexpr (std::is_invocable_v<Bound&, const Box&, std::uint32_t>) {
                return bound(nodes_[node].box, node);
            } else {
                return bound(nodes_[node].box);
            }
        };
        std::array<Waiting, 64> waiting;
        waiting[0] = {0, 0};
        for (std::size_t size = nodes_.empty() ? 0 : 1; size > 0;) {
            const Waiting top = waiting[--size];
            if (!(top.bound <= best)) {
                continue;
            }
            const Node& node = nodes_[top.node];
            if (node.child == 0) {
                std::ranges::for_each(items(node), std::ref(visit));
                continue;
            }
            const Waiting first{bound_of(node.child), node.child};
            const Waiting second{bound_of(node.child + 1), node.child + 1};
            waiting[size++] = first.bound <= second.bound ? second : first;
            waiting[size++] = first.bound <= second.bound ? first : second;
        }
    }

private:
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> items_;
};

} // namespace navcheck
