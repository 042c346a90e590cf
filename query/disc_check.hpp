#pragma once

#include "geometry/box_tree.hpp"
#include "query/wall_search.hpp"

namespace navcheck {

/// Tells whether a disc has no wall in it, however large it is.
class DiscCheck {
public:
    explicit DiscCheck(const FloorPlan& plan) : plan_(plan), search_(plan) {}

    /// Its centre is in `face`.
    bool is_clear(PlanFace face, const Vec& centre, double radius);

private:
    [[nodiscard]] std::array<Vec, 2> wall_from(std::uint32_t vertex) const;
    [[nodiscard]] std::optional<bool> is_clear_from_above(const Vec& centre, double radius) const;
    [[nodiscard]] int storeys_at(const Vec& point, const Vec& outwards) const;

    const FloorPlan& plan_;
    WallSearch search_;
    /// Of all storeys, by the vertices that they start at. It is made when it is first needed.
    std::optional<BoxTree> walls_;
};

} // namespace navcheck
