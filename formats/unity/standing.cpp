#include "formats/unity/standing.hpp"
#include "formats/detour/detail_mesh.hpp"
#include "geometry/hull.hpp"
#include "navmesh/placement.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <numbers>

namespace navcheck::unity {
namespace {

BoxTree tree_of_obstacles(std::span<const Obstacle> obstacles) {
    std::vector<Box> boxes(obstacles.size());
    std::ranges::transform(obstacles, boxes.begin(), [](const Obstacle& obstacle) { return box_of(obstacle); });
    return BoxTree{boxes};
}

} // namespace

/// The shape from above, grown by an octagon that holds the agent's disc. That is turned with the shape, so the sides
/// of a box move out by just the radius. The prism reaches down by the agent's height, since it needs the headroom.
Obstacle prism_of(const SceneObstacle& obstacle, const Pose& pose, const Agent& agent) {
    const Point size = obstacle.half_size;
    const double rounding = obstacle.is_box ? 0 : size.x;
    const Point core = obstacle.is_box ? size : Point{0, std::max(size.y - rounding, 0.0), 0};
    const Vec heading = std::ranges::max(std::array{on_plan(pose.x), on_plan(pose.z)}, {}, squared);
    constexpr double eighth = std::numbers::pi / 4;
    constexpr double least = 0.005;
    const double reach = std::max(rounding + agent.radius_or_default(), least) / std::cos(eighth / 2);
    Obstacle prism{obstacle.path, {}, INFINITY, -INFINITY, 0, obstacle.offset};
    std::vector<Point> points;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const auto signed_by = [&](unsigned bit, double half) { return (corner >> bit & 1U) != 0 ? half : -half; };
        const Point at = to_world(pose, {signed_by(0, core.x), signed_by(1, core.y), signed_by(2, core.z)});
        prism.low = std::min(prism.low, at.y - rounding - agent.height_or_default());
        prism.high = std::max(prism.high, at.y + rounding);
        for (int step = 0; step < 8; ++step) {
            const double angle = std::atan2(heading.y, heading.x) + (step + 0.5) * eighth;
            points.push_back({at.z + reach * std::cos(angle), at.x + reach * std::sin(angle)});
        }
    }
    // The top and the bottom of an upright box all but coincide, and so short a side would have no sure direction.
    for (const Point& at : Hull<Point>{std::move(points)}.outline()) {
        const auto is_apart = [&](const Point& other) { return norm(on_plan(other) - from_above(at)) > least / 5; };
        if (prism.outline.empty() || (is_apart(prism.outline.back()) && is_apart(prism.outline.front()))) {
            prism.outline.push_back({at.y, 0, at.x});
        }
    }
    return prism;
}

Footholds::Footholds(const PolygonMesh& mesh, std::size_t uses)
    : mesh_(mesh), work_(500, mesh.states.size() + 10 * uses), obstacles_(tree_of_obstacles(mesh.obstacles)) {
    std::vector<std::vector<PolygonId>> polygons(mesh.agent_types.size());
    for (std::size_t group = 0; group < mesh.groups.size() && uses != 0; ++group) {
        std::ranges::copy_if(mesh.polygons_of(group), std::back_inserter(polygons[mesh.groups[group].map]),
                             [&](PolygonId polygon) { return mesh.is_ground(polygon); });
    }
    maps_.reserve(polygons.size());
    for (std::vector<PolygonId>& own : polygons) {
        std::vector<Box> boxes(own.size());
        std::ranges::transform(own, boxes.begin(), [&](PolygonId polygon) { return box_with_detail(mesh, polygon); });
        BoxTree tree{boxes};
        maps_.push_back({std::move(own), std::move(boxes), std::move(tree)});
    }
}

void Footholds::spend(std::size_t steps) {
    if (!work_.spend(steps)) {
        refuse(FailureKind::limit, "too many polygons lie near the links and agents to place them");
    }
}

Foothold Footholds::foothold_on(PolygonId polygon, const Point& point) {
    spend(mesh_.detail.ranges[polygon.index()].triangle_count / 4U);
    return {polygon, nearest_on_detail(mesh_, polygon, point)};
}

std::optional<Foothold> Footholds::find(std::uint32_t map, const Point& point, Tolerance tolerance,
                                        std::uint32_t layers) {
    // A bake keeps just its radius from a wall, at which a link may well end.
    constexpr double rounding = 0.001;
    const Point reach{tolerance.sideways + rounding, tolerance.upwards + rounding, tolerance.sideways + rounding};
    const Box box = Box{point, point}.grown(reach);
    const Index& index = maps_[map];
    std::optional<Foothold> best;
    index.tree.search(
        [&](const BoxTree::Node& node, std::uint32_t) { return node.box.touches(box); },
        [&](std::uint32_t item) {
            spend(1);
            if (index.boxes[item].touches(box) && (layers_of(mesh_, index.polygons[item]) & layers) != 0) {
                const Foothold found = foothold_on(index.polygons[item], point);
                const auto rank = [&](const Foothold& one) { return std::pair{length(one.at - point), one.polygon}; };
                if (norm(on_plan(found.at - point)) <= reach.x && std::abs(found.at.y - point.y) <= reach.y &&
                    (!best || rank(found) < rank(*best))) {
                    best = found;
                }
            }
            return false;
        });
    return best;
}

std::optional<Foothold> Footholds::nearest(std::uint32_t map, const Point& point) {
    const Index& index = maps_[map];
    std::optional<Foothold> best;
    double least = std::numeric_limits<double>::max();
    index.tree.search_nearest(
        least,
        [&](const Box& box) {
            return length(space_between(box, {point, point}));
        },
        [&](std::uint32_t item) {
            spend(1);
            if (const Foothold found = foothold_on(index.polygons[item], point); length(found.at - point) < least) {
                least = length(found.at - point);
                best = found;
            }
        });
    return best;
}

bool Footholds::is_under_an_obstacle(std::uint32_t map, const Point& point) const {
    return obstacles_.search(
        [&](const BoxTree::Node& node, std::uint32_t) {
            return node.box.touches({point, point});
        },
        [&](std::uint32_t item) { return mesh_.obstacles[item].map == map && covers(mesh_.obstacles[item], point); });
}

} // namespace navcheck::unity
