#include "geometry/vectors.hpp"

#include "query/route_data.hpp"
#include "query/stand_link.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck {
namespace {

FloorPlan plan_of(const HalfEdgeMesh& mesh) {
    FloorPlan plan = outline_of(mesh);
    make_delaunay(plan);
    add_feet(mesh, plan);
    return plan;
}

} // namespace

detail::RouteData::RouteData(const HalfEdgeMesh& indexed, std::span<const Link> ground_links)
    : mesh(indexed), plan(plan_of(mesh)), anchors(mesh, plan), rooms(plan), dead_ends(plan) {
    std::vector<PlacedLink> placed;
    placed.reserve(ground_links.size());
    std::optional<GroundIndex> ground;
    for (std::size_t number = 0; number < ground_links.size(); ++number) {
        Link link = ground_links[number];
        const bool is_placed = link.from.face && link.to.face;
        if (is_placed || stand_link(ground ? *ground : ground.emplace(mesh), link, default_reach)) {
            placed.push_back({end_at(link.from), end_at(link.to), number});
            if (link.both_ways) {
                placed.push_back({end_at(link.to), end_at(link.from), number});
            }
        }
    }
    links = LinkTable{plan, rooms, std::move(placed)};
}

Passage detail::RouteData::passage_of(DoorId door) const {
    const PlanEdge edge = rooms.door(door).edge;
    std::array walls{ground_of(mesh, plan, plan.start(edge)), ground_of(mesh, plan, plan.start(next(edge)))};
    // std::stable_sort would allocate, which a warm query must not.
    if (std::pair{walls[1].at.x, walls[1].at.y} < std::pair{walls[0].at.x, walls[0].at.y}) {
        std::swap(walls[0], walls[1]);
    }
    return {length_from_above(walls[1].at - walls[0].at), walls};
}

std::optional<End> detail::RouteData::fit(RoomFinder& finder, const End& end, const Agent& agent) const {
    if (is_point(agent)) {
        return end;
    }
    const std::optional<Spot> spot =
        agent.radius_or_default() > largest_max_coord
            ? std::nullopt
            : finder.fit_near(end.spot, agent.radius_or_default(),
                              agent.radius_or_default() + std::max(0.0, agent.reach_or_default()));
    if (!spot) {
        return std::nullopt;
    }
    return spot->at == end.spot.at ? end : End{cast_ray(mesh, end.ground, {spot->at.x, spot->at.y}).point, *spot};
}

RouteIndex::RouteIndex(const HalfEdgeMesh& mesh, std::span<const Link> links)
    : data_(std::make_shared<detail::RouteData>(mesh, links)) {}

const HalfEdgeMesh& RouteIndex::mesh() const {
    return data_->mesh;
}

bool stand_link(const GroundIndex& ground, Link& link, double reach) {
    for (GroundPoint* const end : {&link.from, &link.to}) {
        if (!end->face) {
            *end = ground.stand(end->at, reach).value_or(*end);
        }
    }
    return link.from.face && link.to.face;
}

std::optional<std::vector<Link>> place_links(const GroundIndex& ground, std::span<const Link> links) {
    std::vector<Link> placed{links.begin(), links.end()};
    for (Link& link : placed) {
        // They may be the faces of another mesh.
        link.from.face = link.to.face = {};
        if (!stand_link(ground, link, default_reach)) {
            return std::nullopt;
        }
    }
    return placed;
}

} // namespace navcheck
