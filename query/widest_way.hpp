#pragma once

#include "query/link_table.hpp"
#include "query/scratch.hpp"

namespace navcheck {

/// Finds the door that limits the widest way between two faces.
class WidestWay {
public:
    WidestWay(const FloorPlan& plan, const Rooms& rooms)
        : plan_(plan), rooms_(rooms), from_start_(rooms.count(), unreached), to_goal_(rooms.count(), unreached) {}

    /// Nothing if there is no way, and no door if none lies on it.
    std::optional<DoorId> narrowest_door(PlanFace from, PlanFace to, const LinkTable& links);

private:
    /// How narrow a way is: 0 with no door on it, or else one more than the number of its narrowest.
    using Rank = std::uint32_t;
    static constexpr Rank unreached = UINT32_MAX;
    struct Reached {
        Rank cost;
        RoomId room;
    };

    const FloorPlan& plan_;
    const Rooms& rooms_;
    SparseArray<Rank> from_start_;
    SparseArray<Rank> to_goal_;
    CheapestFirst<Reached> waiting_;
};

} // namespace navcheck
