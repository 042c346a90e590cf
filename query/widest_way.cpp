// Dijkstra's search, with the narrowest door in place of a sum. It climbs the forest of rooms from both ends, and goes
// down it only towards links, so without links it takes logarithmic time.

#include "query/widest_way.hpp"

namespace navcheck {

std::optional<DoorId> WidestWay::narrowest_door(PlanFace from, PlanFace to, const LinkTable& links) {
    const auto through = [](Rank rank, DoorId door) { return door ? std::max(rank, door.index() + 1) : rank; };
    to_goal_.clear();
    rooms_.for_each_open_to(plan_, rooms_.room_of(to), [&](RoomId room) {
        for (Rank rank = 0; room && rank < to_goal_[room.index()]; room = rooms_.branch(room).parent) {
            to_goal_.set(room.index(), rank);
            rank = through(rank, rooms_.branch(room).door);
        }
    });

    from_start_.clear();
    waiting_.clear();
    const auto reach = [&](RoomId room, Rank rank) {
        if (room && rank < from_start_[room.index()]) {
            from_start_.set(room.index(), rank);
            waiting_.push({rank, room});
        }
    };
    rooms_.for_each_open_to(plan_, rooms_.room_of(from), [&](RoomId room) { reach(room, 0); });
    Rank best = unreached;
    while (!waiting_.empty() && waiting_.top().cost < best) {
        const auto [rank, room] = waiting_.pop();
        if (rank == from_start_[room.index()]) {
            best = std::min(best, std::max(rank, to_goal_[room.index()]));
            reach(rooms_.branch(room).parent, through(rank, rooms_.branch(room).door));
            for (const LinkTable::Hop& hop : links.hops_from(room)) {
                reach(hop.to, through(rank, hop.door));
            }
        }
    }
    if (best == unreached) {
        return std::nullopt;
    }
    return best == 0 ? DoorId{} : DoorId{best - 1};
}

} // namespace navcheck
