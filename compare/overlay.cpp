#include "compare/overlay.hpp"

#include <numeric>

namespace navcheck::compare {
namespace {

Facet clockwise(Facet facet) {
    if (cross_product(facet[1] - facet[0], facet[2] - facet[0]).z > 0) {
        std::swap(facet[0], facet[1]);
    }
    return facet;
}

/// Tells in constant time that a box is near none of some others, which after a small edit holds for nearly all faces.
/// It is a table of summed areas (Crow, 1984) over a coarse grid.
class Occupancy {
public:
    Occupancy(std::span<const Box> boxes, const Box& whole)
        : side_(std::clamp<std::size_t>(static_cast<std::size_t>(4 * std::sqrt(boxes.size())), 2, 400)),
          origin_(whole.min), per_unit_(static_cast<double>(side_ - 1) /
                                        std::max({whole.max.x - whole.min.x, whole.max.y - whole.min.y, 1.0})),
          sums_((side_ + 1) * (side_ + 1)) {
        std::vector<std::int32_t> counts(sums_.size());
        for (const Box& box : boxes) {
            const auto [first, across, up, last] = corners_in_table(box);
            ++counts[first];
            --counts[across];
            --counts[up];
            ++counts[last];
        }
        sum_up(counts);
        for (std::size_t cell = 0; cell + side_ + 2 < sums_.size(); ++cell) {
            sums_[cell + side_ + 2] = counts[cell] != 0 ? 1 : 0;
        }
        sum_up(sums_);
    }

    [[nodiscard]] bool may_touch(const Box& box) const {
        const auto [first, across, up, last] = corners_in_table(box);
        return sums_[last] + sums_[first] != sums_[across] + sums_[up];
    }

private:
    /// Of the cells that a box reaches, each one past the end.
    [[nodiscard]] std::array<std::size_t, 4> corners_in_table(const Box& box) const {
        const auto cell = [&](double offset) {
            return static_cast<std::size_t>(std::clamp(offset * per_unit_, 0.0, static_cast<double>(side_ - 1)));
        };
        const std::size_t left = cell(box.min.x - origin_.x);
        const std::size_t right = cell(box.max.x - origin_.x) + 1;
        const std::size_t bottom = cell(box.min.y - origin_.y) * (side_ + 1);
        const std::size_t top = (cell(box.max.y - origin_.y) + 1) * (side_ + 1);
        return {bottom + left, bottom + right, top + left, top + right};
    }

    void sum_up(std::vector<std::int32_t>& table) const {
        for (std::size_t row = 0; row < table.size(); row += side_ + 1) {
            std::int32_t sum = 0;
            for (std::size_t cell = row; cell <= row + side_; ++cell) {
                sum += table[cell];
                table[cell] = sum + (row == 0 ? 0 : table[cell - side_ - 1]);
            }
        }
    }

    std::size_t side_;
    Point origin_;
    double per_unit_;
    std::vector<std::int32_t> sums_;
};

} // namespace

Overlay::Overlay(const Plates& own, std::span<const PlateId> chosen, const Plates& others, const Range& range,
                 Work& work)
    : starts_(chosen.size() + 2) {
    if (chosen.empty()) {
        return;
    }
    std::vector<Box> boxes;
    boxes.reserve(chosen.size());
    std::ranges::transform(chosen, std::back_inserter(boxes),
                           [&](PlateId plate) { return box_round(own.corners(plate)); });
    const BoxTree tree{boxes};
    std::vector<std::pair<std::uint32_t, PlateId>> pairs;
    // Faces that only touch are left out, unless the range reaches further.
    const double margin = range.sideways - on_plane;
    const Occupancy occupancy{boxes, tree.nodes()[0].box};
    std::vector<PlateId> candidates = others.all();
    std::erase_if(candidates, [&](PlateId other) {
        return !occupancy.may_touch(box_round(others.corners(other)).grown({range.sideways, range.sideways}));
    });
    for (const PlateId other : candidates) {
        const Facet facet = clockwise(others.corners(other));
        Box extent = box_round(facet).grown({margin, margin, 1 + 1e-6 * std::abs(facet[0].z)});
        extent.min.z -= range.above;
        extent.max.z += range.below;
        search_near(tree, facet, extent, margin, work, [&](std::uint32_t index) {
            if (boxes[index].touches(extent)) {
                work.spend();
                pairs.emplace_back(index, other);
                ++starts_[index + 2];
            }
        });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    near_.resize(pairs.size());
    for (const auto& [index, other] : pairs) {
        near_[starts_[index + 1]++] = other;
    }
}

} // namespace navcheck::compare
