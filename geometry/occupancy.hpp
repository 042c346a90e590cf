#pragma once

#include "geometry/box_tree.hpp"

namespace navcheck {

/// Tells in constant time that a box is near none of some others, which holds for nearly all faces when those are few.
/// It is a table of summed areas (Crow, 1984) over a coarse grid.
class Occupancy {
public:
    /// `whole` must hold the boxes.
    Occupancy(std::span<const Box> boxes, const Box& whole)
        : side_(std::clamp<std::size_t>(static_cast<std::size_t>(6 * std::sqrt(boxes.size())), 2, 600)),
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

} // namespace navcheck
