// Between two rows of close corners far apart, a disc covers as many faces as the rows have corners. So after a short
// walk it is looked at from above, in a tree of the walls. That settles it if no storey has a wall in the disc, or if
// part of the disc is on no storey at all.

#include "query/disc_check.hpp"

namespace navcheck {

bool DiscCheck::is_clear(PlanFace face, const Vec& centre, double radius) {
    constexpr std::size_t short_walk = 200;
    const Sweep disc{centre, centre, radius};
    if (const SweptEnd end = search_.sweep_for(short_walk, face, disc); end != SweptEnd::unknown) {
        return end == SweptEnd::clear;
    }
    if (!walls_) {
        std::vector<Box> boxes;
        for (const PlanVertex vertex : plan_.vertex_ids()) {
            const auto [from, to] = wall_from(vertex.index());
            boxes.push_back(box_of(Point{from.x, from.y}, Point{to.x, to.y}));
        }
        walls_.emplace(boxes);
    }
    const std::optional<bool> from_above = is_clear_from_above(centre, radius);
    return from_above ? *from_above : search_.is_clear(face, disc);
}

/// A vertex with no wall is in the way itself.
std::array<Vec, 2> DiscCheck::wall_from(std::uint32_t vertex) const {
    const FloorPlan::Corner& corner = plan_.corners[vertex];
    return {plan_.points[vertex], corner.after ? plan_.at(next(corner.first_edge)) : plan_.points[vertex]};
}

std::optional<bool> DiscCheck::is_clear_from_above(const Vec& centre, double radius) const {
    const Point at{centre.x, centre.y};
    std::array<Vec, 2> wall;
    const bool holds_a_wall = walls_->search(
        [&](const BoxTree::Node& node, std::uint32_t) {
            return squared(from_above(space_between(node.box, {at, at}))) < radius * radius;
        },
        [&](std::uint32_t vertex) {
            wall = wall_from(vertex);
            return is_within(centre, wall[0], wall[1], radius * radius);
        });
    if (!holds_a_wall) {
        return true;
    }
    if (wall[0] == wall[1]) {
        return std::nullopt;
    }
    constexpr double hair = 1e-3;
    const Vec heading = (wall[1] - wall[0]) * (1 / norm(wall[1] - wall[0]));
    const Vec behind =
        nearest_on_segment(centre, wall[0] + heading * hair, wall[1] - heading * hair) + turned_left(heading) * hair;
    return norm(behind - centre) < radius && storeys_at(behind, turned_left(heading)) == 0 ? std::optional{false}
                                                                                           : std::nullopt;
}

/// The winding number of the walls, counted along the axis that is nearest to `outwards`.
int DiscCheck::storeys_at(const Vec& point, const Vec& outwards) const {
    const Vec axis = std::abs(outwards.x) > std::abs(outwards.y) ? Vec{std::copysign(1.0, outwards.x), 0}
                                                                 : Vec{0, std::copysign(1.0, outwards.y)};
    const Vec far = point + axis * 1e12;
    const Box ray = box_of(Point{point.x, point.y}, Point{far.x, far.y});
    int storeys = 0;
    walls_->search([&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(ray); },
                   [&](std::uint32_t vertex) {
                       const auto [from, to] = wall_from(vertex);
                       const bool starts_left = leftward(axis, from - point) > 0;
                       if (starts_left != (leftward(axis, to - point) > 0) &&
                           starts_left == (leftward(to - from, point - from) < 0)) {
                           storeys += starts_left ? 1 : -1;
                       }
                       return false;
                   });
    return storeys;
}

} // namespace navcheck
