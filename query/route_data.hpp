#pragma once

#include "query/anchors.hpp"
#include "query/dead_ends.hpp"
#include "query/link_table.hpp"
#include "query/room_finder.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck::detail {

/// What a RouteIndex holds.
struct RouteData {
    RouteData(const HalfEdgeMesh& indexed, std::span<const Link> ground_links);

    [[nodiscard]] End end_at(const GroundPoint& point) const { return {point, anchors.spot_of(mesh, plan, point)}; }
    [[nodiscard]] Passage passage_of(DoorId door) const;
    [[nodiscard]] bool is_point(const Agent& agent) const {
        return !(agent.radius_or_default() >= std::max(0.01, 20 * plan.slack));
    }
    [[nodiscard]] bool bars(DoorId door, const Agent& agent) const {
        return door && rooms.door(door).width < 2 * kept_radius(plan, agent.radius_or_default());
    }
    /// The end itself if the agent fits there, or else the place that it is moved to.
    std::optional<End> fit(RoomFinder& finder, const End& end, const Agent& agent) const;

    HalfEdgeMesh mesh;
    FloorPlan plan;
    Anchors anchors;
    Rooms rooms;
    DeadEnds dead_ends;
    /// As they were given, which suits an agent with no radius.
    LinkTable links;
};

} // namespace navcheck::detail
