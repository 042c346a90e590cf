#include "geometry/box_tree.hpp"

#include <functional>

namespace navcheck {
namespace {

constexpr std::uint32_t leaf_size = 8;

struct Centre {
    std::array<float, 3> at;
    std::uint32_t item;
};

/// The axis along which the centres are furthest apart, measured in the boxes' own sizes, so that storeys of
/// long faces are parted by height first.
std::size_t widest_axis(std::span<const Centre> centres, std::span<const Box> boxes) {
    // The standard libraries leave the centres in different orders, and the tree must not depend on that. So about 16
    // boxes are chosen by a hash of their numbers, and their sizes are rounded so that any order gives one sum.
    const std::uint64_t most_hash = (std::uint64_t{16} << 32U) / centres.size();
    const auto rounded = [](double length) { return std::floor(std::min(1e9, length) * 1024) / 1024; };
    Point size{1, 1, 1};
    std::array<float, 3> low = centres[0].at;
    std::array<float, 3> high = low;
    for (const Centre& centre : centres) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], centre.at[axis]);
            high[axis] = std::max(high[axis], centre.at[axis]);
        }
        // Fibonacci hashing spreads numbers that follow each other evenly.
        if (const std::uint32_t hash = centre.item * 0x9e3779b1U; hash < most_hash) {
            const Point own = boxes[centre.item].max - boxes[centre.item].min;
            size = size + Point{rounded(own.x), rounded(own.y), rounded(own.z)};
        }
    }
    const double across = std::max(size.x, size.y);
    const std::array spreads{(high[0] - low[0]) / across, (high[1] - low[1]) / across,
                             (high[2] - low[2]) / std::max(size.z, across / 8)};
    return static_cast<std::size_t>(std::ranges::max_element(spreads) - spreads.begin());
}

} // namespace

BoxTree::BoxTree(std::span<const Box> boxes, double height_weight) {
    if (boxes.empty()) {
        return;
    }
    std::vector<Centre> centres;
    centres.reserve(boxes.size());
    for (const Box& box : boxes) {
        const Point at = midpoint(box.min, box.max) * 0.25;
        centres.push_back(
            {{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z * height_weight)},
             static_cast<std::uint32_t>(centres.size())});
    }
    nodes_.push_back({{}, 0, static_cast<std::uint32_t>(boxes.size())});
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const Node node = nodes_[index];
        const std::span<Centre> part = std::span{centres}.subspan(node.first, node.count);
        if (node.count <= leaf_size) {
            std::ranges::sort(part, {}, &Centre::item);
            continue;
        }
        const std::size_t axis = widest_axis(part, boxes);
        const std::uint32_t half = node.count / 2;
        std::nth_element(part.begin(), part.begin() + half, part.end(), [axis](const Centre& a, const Centre& b) {
            return a.at[axis] != b.at[axis] ? a.at[axis] < b.at[axis] : a.item < b.item;
        });
        nodes_[index].child = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({{}, node.first, half});
        nodes_.push_back({{}, node.first + half, node.count - half});
    }
    items_.resize(centres.size());
    std::ranges::transform(centres, items_.begin(), &Centre::item);
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node* const node = &nodes_[index];
        if (node->child != 0) {
            node->box = nodes_[node->child].box;
            node->box.include(nodes_[node->child + 1].box);
            continue;
        }
        node->box = boxes[items_[node->first]];
        for (const std::uint32_t item : items(*node)) {
            node->box.include(boxes[item]);
        }
    }
}

} // namespace navcheck
