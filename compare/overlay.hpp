#pragma once

#include "compare/plates.hpp"
#include "compare/work.hpp"
#include "geometry/shape_tree.hpp"

namespace navcheck::compare {

/// For each of some plates, the plates of another mesh that may lie over or under it.
class Overlay {
public:
    /// How far from a plate the others may be.
    struct Range {
        double below = 0;
        double above = 0;
        double sideways = 0;
        /// If given, it has the box whose heights count for one of the others, in place of its own.
        std::function<Box(PlateId)> heights_of{};
    };

    Overlay(const Plates& own, std::span<const PlateId> chosen, const Plates& others, const Range& range, Work& work);

    /// By the position in `chosen`.
    [[nodiscard]] std::span<const PlateId> near(std::size_t index) const {
        return std::span{near_}.subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<PlateId> near_;
};

/// Searches a tree for what may lie within `margin` of a segment or a clockwise polygon from above, and in `extent`.
/// A `visit` that returns true stops it, and then so does this.
template <class Visit>
bool search_near(const ShapeTree& tree, Corners corners, const Box& extent, double margin, Work& work, Visit visit) {
    const auto spend = [&] {
        work.spend();
        return true;
    };
    return tree.search(corners, extent, margin, spend, visit);
}

} // namespace navcheck::compare
