#include "geometry/shape_tree.hpp"

namespace navcheck {
namespace {

double area_under(const Box& box) {
    return (box.max.x - box.min.x) * (box.max.y - box.min.y);
}

} // namespace

void ShapeTree::wrap(const CornersOf& corners_of) {
    for (auto index = static_cast<std::uint32_t>(tree_.nodes().size()); index-- > 0;) {
        const BoxTree::Node& node = tree_.nodes()[index];
        if (node.child == 0) {
            wrap_leaf(index, corners_of);
            continue;
        }
        const std::array children{node.child, node.child + 1};
        const auto has_hull = [&](std::uint32_t child) { return !node_hulls_[child].corners().empty(); };
        if (node_hulls_.empty() || std::ranges::none_of(children, has_hull)) {
            continue;
        }
        std::vector<Point> points;
        for (const std::uint32_t child : children) {
            if (const auto& [low, high] = tree_.nodes()[child].box; has_hull(child)) {
                std::ranges::copy(node_hulls_[child].corners(), std::back_inserter(points));
            } else {
                points.insert(points.end(), {low, {low.x, high.y}, {high.x, low.y}, high});
            }
        }
        node_hulls_[index] = Hull{std::move(points)};
    }
}

void ShapeTree::wrap_leaf(std::uint32_t index, const CornersOf& corners_of) {
    const BoxTree::Node& leaf = tree_.nodes()[index];
    double covered = 0;
    std::ranges::for_each(tree_.items(leaf), [&](std::uint32_t shape) { covered += area_under(boxes_[shape]); });
    // The boxes of well-shaped faces cover the ground about twice.
    if (!(covered > 3 * area_under(leaf.box))) {
        return;
    }
    node_hulls_.resize(tree_.nodes().size());
    shape_hulls_.resize(boxes_.size());
    std::vector<Point> points;
    for (const std::uint32_t shape : tree_.items(leaf)) {
        shape_hulls_[shape] = Hull{corners_of(shape)};
        std::ranges::copy(shape_hulls_[shape].corners(), std::back_inserter(points));
    }
    node_hulls_[index] = Hull{std::move(points)};
}

} // namespace navcheck
