#pragma once

#include "query/floor_plan.hpp"

namespace navcheck {

using RoomId = Id<struct RoomTag>;
/// Doors are numbered from the widest to the narrowest.
using DoorId = Id<struct DoorTag>;

/// The narrowest line across a passage.
struct Door {
    PlanEdge edge;
    double width = 0;
};

/// The plan, cut at its doors into rooms. Within a room, the places where an agent of any size fits are connected.
class Rooms {
public:
    /// A room's place in a forest in which the narrowest door on the path between two rooms is the one that limits the
    /// widest way between them. Its depth is logarithmic.
    struct Branch {
        RoomId parent;
        DoorId door;
    };

    explicit Rooms(const FloorPlan& plan);

    [[nodiscard]] std::size_t count() const { return branches_.size(); }
    [[nodiscard]] RoomId room_of(PlanFace face) const { return of_face_[face.index()]; }
    [[nodiscard]] std::span<const Door> doors() const { return doors_; }
    [[nodiscard]] bool is_door(PlanEdge edge) const { return is_door_[edge.index()]; }
    [[nodiscard]] const Door& door(DoorId id) const { return doors_[id.index()]; }
    [[nodiscard]] std::array<RoomId, 2> sides(const FloorPlan& plan, DoorId id) const {
        return {room_of(face_of(door(id).edge)), room_of(face_of(plan.twin(door(id).edge)))};
    }
    [[nodiscard]] const Branch& branch(RoomId room) const { return branches_[room.index()]; }
    /// The root of a room's tree, which all the rooms of one island share.
    [[nodiscard]] RoomId island_of(RoomId room) const { return islands_[room.index()]; }
    /// For a corridor, the doors at its ends, which are as wide as it is. None for any other room.
    [[nodiscard]] const std::array<DoorId, 2>& mouths(RoomId room) const { return mouths_[room.index()]; }

    /// Calls `visit` with a room and those that its mouths open into: whoever is in a corridor has no narrower place
    /// to pass to reach them.
    template <class Visit>
    void for_each_open_to(const FloorPlan& plan, RoomId room, Visit&& visit) const {
        visit(room);
        for (const DoorId mouth : mouths(room)) {
            if (mouth) {
                const auto [one, other] = sides(plan, mouth);
                visit(one == room ? other : one);
            }
        }
    }

private:
    void number_rooms(const FloorPlan& plan);
    void find_mouths(const FloorPlan& plan);
    void grow_forest(const FloorPlan& plan);

    std::vector<bool> is_door_;
    std::vector<RoomId> of_face_;
    std::vector<Door> doors_;
    std::vector<Branch> branches_;
    std::vector<RoomId> islands_;
    std::vector<std::array<DoorId, 2>> mouths_;
};

} // namespace navcheck
