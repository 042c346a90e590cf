#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace navcheck::generate {

/// Finds which of the things over one spot reach between two heights. There are mostly a few, which are simply gone
/// through, but a tower has some for every storey. Those are sorted by their bottoms, under a tree of the highest tops.
class HeightIndex {
public:
    void clear() {
        items_.clear();
        highest_.clear();
    }
    /// They are numbered from 0.
    void add(double bottom, double top) { items_.push_back({bottom, top, static_cast<std::uint32_t>(items_.size())}); }
    void finish() {
        if (constexpr std::size_t few = 16; items_.size() <= few) {
            return;
        }
        std::ranges::stable_sort(items_, {}, &Item::bottom);
        const std::size_t leaves = std::bit_ceil(items_.size());
        highest_.assign(2 * leaves, -std::numeric_limits<double>::infinity());
        std::ranges::transform(items_, &highest_[leaves], &Item::top);
        for (std::size_t node = leaves; node-- > 1;) {
            highest_[node] = std::max(highest_[2 * node], highest_[2 * node + 1]);
        }
    }

    /// Calls `visit` with the number of each that has a part strictly between the two, until that returns true.
    template <class Visit>
    bool any_between(double low, double high, Visit&& visit) const {
        if (highest_.empty()) {
            return std::ranges::any_of(
                items_, [&](const Item& item) { return item.top > low && item.bottom < high && visit(item.number); });
        }
        const std::size_t leaves = highest_.size() / 2;
        for (std::size_t node = 1; node != 0;) {
            if (highest_[node] > low && node < leaves) {
                node *= 2;
                continue;
            }
            if (highest_[node] > low) {
                const Item& item = items_[node - leaves];
                if (item.bottom >= high || visit(item.number)) {
                    return item.bottom < high;
                }
            }
            // On to the right, from the lowest node above that is a left child.
            node >>= std::countr_one(node);
            node += node != 0 ? 1 : 0;
        }
        return false;
    }

private:
    struct Item {
        double bottom;
        double top;
        std::uint32_t number;
    };

    std::vector<Item> items_;
    /// As in a heap, node n has the children 2n and 2n + 1.
    std::vector<double> highest_;
};

} // namespace navcheck::generate
