#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/hull.hpp"

namespace navcheck {

/// A tree of polygons that stays quick where they are long and thin, as in a fan. Where their boxes lie over one
/// another, it keeps their hulls too.
class ShapeTree {
public:
    /// Shape i has box i. `corners_of(i)` gives a range of points. It is asked only for some of them, and only here.
    template <class RangeOf>
    ShapeTree(std::vector<Box> boxes, RangeOf corners_of) : boxes_(std::move(boxes)), tree_(boxes_) {
        wrap([&](std::uint32_t shape) {
            const auto& corners = corners_of(shape);
            return std::vector<Point>{corners.begin(), corners.end()};
        });
    }

    [[nodiscard]] const Box& box(std::uint32_t shape) const { return boxes_[shape]; }
    [[nodiscard]] std::span<const Box> boxes() const { return boxes_; }
    /// There must be a shape.
    [[nodiscard]] const Box& whole() const { return tree_.nodes().front().box; }

    /// Calls `visit(shape)`, until that returns true, for each that touches `extent` and may lie within `margin` of a
    /// segment or a clockwise convex polygon from above. A margin just under 0 leaves out most of those that only
    /// touch it. `spend()` is called for each node that is entered, and may return false to enter no more.
    template <class Spend, class Visit>
    bool search(std::span<const Point> corners, const Box& extent, double margin, Spend&& spend, Visit&& visit) const {
        const auto is_parted = [&](const std::vector<Hull<Point>>& hulls, std::uint32_t index) {
            return !hulls.empty() && !hulls[index].corners().empty() && hulls[index].is_clear_of(corners, margin);
        };
        return tree_.search(
            [&](const BoxTree::Node& node, std::uint32_t index) {
                return node.box.touches(extent) && reaches_into(node.box, corners, margin) &&
                       !is_parted(node_hulls_, index) && spend();
            },
            [&](std::uint32_t shape) {
                return boxes_[shape].touches(extent) && !is_parted(shape_hulls_, shape) && visit(shape);
            });
    }

private:
    using CornersOf = std::function<std::vector<Point>(std::uint32_t)>;

    void wrap(const CornersOf& corners_of);
    void wrap_leaf(std::uint32_t index, const CornersOf& corners_of);

    std::vector<Box> boxes_;
    BoxTree tree_;
    /// Both are empty if none is needed.
    std::vector<Hull<Point>> node_hulls_;
    std::vector<Hull<Point>> shape_hulls_;
};

} // namespace navcheck
