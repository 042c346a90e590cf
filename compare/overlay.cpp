#include "compare/overlay.hpp"
#include "geometry/occupancy.hpp"

#include <numeric>

namespace navcheck::compare {
namespace {

Facet clockwise(Facet facet) {
    if (cross_product(facet[1] - facet[0], facet[2] - facet[0]).z > 0) {
        std::swap(facet[0], facet[1]);
    }
    return facet;
}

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
    const ShapeTree tree{std::move(boxes), [&](std::uint32_t index) { return own.corners(chosen[index]); }};
    std::vector<std::pair<std::uint32_t, PlateId>> pairs;
    // Faces that only touch are left out, unless the range reaches further.
    const double margin = range.sideways - on_plane;
    const Occupancy occupancy{tree.boxes(), tree.whole()};
    std::vector<PlateId> candidates = others.all();
    std::erase_if(candidates, [&](PlateId other) {
        return !occupancy.may_touch(box_round(others.corners(other)).grown({range.sideways, range.sideways}));
    });
    for (const PlateId other : candidates) {
        const Facet facet = clockwise(others.corners(other));
        Box extent = box_round(facet).grown({margin, margin, 0});
        const Box heights = range.heights_of ? range.heights_of(other) : extent;
        const double noise = 1 + 1e-6 * std::abs(facet[0].z);
        extent.min.z = heights.min.z - noise - range.above;
        extent.max.z = heights.max.z + noise + range.below;
        search_near(tree, facet, extent, margin, work, [&](std::uint32_t index) {
            work.spend();
            pairs.emplace_back(index, other);
            ++starts_[index + 2];
            return false;
        });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    near_.resize(pairs.size());
    for (const auto& [index, other] : pairs) {
        near_[starts_[index + 1]++] = other;
    }
}

} // namespace navcheck::compare
