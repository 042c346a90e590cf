#pragma once

#include <navcheck/pathfinder.hpp>

#include "link_table.hpp"
#include "plan/anchors.hpp"

namespace navcheck::detail {

/// What a RouteIndex holds.
struct RouteData {
    RouteData(const HalfEdgeMesh& indexed, std::span<const GroundLink> ground_links);

    [[nodiscard]] End end_at(const GroundPoint& point) const { return {point, anchors.spot_of(mesh, plan, point)}; }
    [[nodiscard]] Passage passage_of(DoorId door) const;

    HalfEdgeMesh mesh;
    FloorPlan plan;
    Anchors anchors;
    Rooms rooms;
    /// As they were given, which suits an agent with no radius.
    LinkTable links;
};

} // namespace navcheck::detail
