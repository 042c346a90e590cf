#include <navcheck/route_index.hpp>

#include "geometry/vectors.hpp"
#include "route_data.hpp"

namespace navcheck {
namespace {

FloorPlan plan_of(const HalfEdgeMesh& mesh) {
    FloorPlan plan = outline_of(mesh);
    make_delaunay(plan);
    add_feet(mesh, plan);
    return plan;
}

} // namespace

detail::RouteData::RouteData(const HalfEdgeMesh& indexed, std::span<const GroundLink> ground_links)
    : mesh(indexed), plan(plan_of(mesh)), anchors(mesh, plan), rooms(plan) {
    std::vector<PlacedLink> placed;
    placed.reserve(ground_links.size());
    for (const GroundLink& link : ground_links) {
        placed.push_back({end_at(link.from), end_at(link.to)});
    }
    links = LinkTable{plan, rooms, std::move(placed)};
}

Passage detail::RouteData::passage_of(DoorId door) const {
    const PlanEdge edge = rooms.door(door).edge;
    std::array walls{ground_of(mesh, plan, plan.start(edge)), ground_of(mesh, plan, plan.start(next(edge)))};
    std::ranges::sort(walls, {}, [](const GroundPoint& wall) { return std::pair{wall.at.x, wall.at.y}; });
    return {length_from_above(walls[1].at - walls[0].at), walls};
}

std::optional<End> detail::RouteData::fit(RoomFinder& finder, const End& end, const Agent& agent) const {
    if (is_point(agent)) {
        return end;
    }
    const std::optional<Spot> spot =
        agent.radius > largest_max_coord
            ? std::nullopt
            : finder.fit_near(end.spot, agent.radius, agent.radius + std::max(0.0, agent.reach));
    if (!spot) {
        return std::nullopt;
    }
    return spot->at == end.spot.at ? end : End{cast_ray(mesh, end.ground, {spot->at.x, spot->at.y}).point, *spot};
}

RouteIndex::RouteIndex(const HalfEdgeMesh& mesh, std::span<const GroundLink> links)
    : data_(std::make_shared<detail::RouteData>(mesh, links)) {}

const HalfEdgeMesh& RouteIndex::mesh() const {
    return data_->mesh;
}

std::optional<std::vector<GroundLink>> place_links(const GroundIndex& ground, std::span<const OffMeshLink> links) {
    std::vector<GroundLink> placed;
    for (const OffMeshLink& link : links) {
        const std::optional<GroundPoint> from = ground.stand(link.from);
        const std::optional<GroundPoint> to = ground.stand(link.to);
        if (!from || !to) {
            return std::nullopt;
        }
        placed.push_back({*from, *to});
    }
    return placed;
}

} // namespace navcheck
