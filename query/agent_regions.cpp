#include "query/agent_regions.hpp"
#include "base/disjoint_sets.hpp"
#include "query/room_finder.hpp"
#include "query/route_data.hpp"

namespace navcheck {

AgentRegions::AgentRegions(const HalfEdgeMesh& mesh, const Agent& agent)
    : data_(std::make_shared<detail::RouteData>(mesh, std::span<const Link>{})), agent_(agent) {
    const FloorPlan& plan = data_->plan;
    const Rooms& rooms = data_->rooms;
    DisjointSets joined{rooms.count()};
    std::vector<bool> has_room(rooms.count(), data_->is_point(agent));
    for (const DoorId id : IdRange<DoorId>{rooms.doors().size()}) {
        if (data_->bars(id, agent)) {
            narrow_doors_.push_back(data_->passage_of(id));
        } else {
            const auto [one, other] = rooms.sides(plan, id);
            joined.unite(one.index(), other.index());
            has_room[joined.find(one.index())] = true;
        }
    }
    RoomFinder finder{plan, rooms};
    for (const PlanFace face : plan.face_ids()) {
        const std::uint32_t region = joined.find(rooms.room_of(face).index());
        has_room[region] = has_room[region] || finder.fit_in(face, agent.radius_or_default());
    }
    for (std::uint32_t room = 0; room < rooms.count(); ++room) {
        of_room_.push_back(has_room[joined.find(room)] ? RegionId{joined.find(room)} : RegionId{});
    }
}

RegionId AgentRegions::region_at(const GroundPoint& point) const {
    return of_room_[data_->rooms.room_of(data_->end_at(point).spot.face).index()];
}

std::vector<Link> AgentRegions::usable(std::span<const Link> links) const {
    RoomFinder finder{data_->plan, data_->rooms};
    std::vector<Link> moved;
    for (const Link& link : links) {
        const std::optional<End> from = data_->fit(finder, data_->end_at(link.from), agent_);
        const std::optional<End> to = data_->fit(finder, data_->end_at(link.to), agent_);
        if (from && to) {
            moved.push_back(link);
            moved.back().from = from->ground;
            moved.back().to = to->ground;
        }
    }
    return moved;
}

} // namespace navcheck
