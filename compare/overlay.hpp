#pragma once

#include "compare/plates.hpp"
#include "compare/work.hpp"

namespace navcheck::compare {

/// For each of some plates, the plates of another mesh that may lie over or under it.
class Overlay {
public:
    /// How far from a plate the others may be.
    struct Range {
        double below = 0;
        double above = 0;
        double sideways = 0;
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
template <class Visit>
void search_near(const BoxTree& tree, Corners corners, const Box& extent, double margin, Work& work, Visit visit) {
    const auto reaches = [&](const BoxTree::Node& node, std::uint32_t /*index*/) {
        if (!node.box.touches(extent)) {
            return false;
        }
        // Without this, a long diagonal would meet all that is in its box.
        for (std::size_t k = 0; k < corners.size(); ++k) {
            if (!reaches_right_of(node.box, corners[k], corners[k + 1 == corners.size() ? 0 : k + 1], margin)) {
                return false;
            }
        }
        work.spend();
        return true;
    };
    tree.search(reaches, [&](std::uint32_t item) {
        visit(item);
        return false;
    });
}

} // namespace navcheck::compare
