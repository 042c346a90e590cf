#pragma once

#include "query/rooms.hpp"

namespace navcheck {

/// An end of a route or of a link, in the mesh and in its plan.
struct End {
    GroundPoint ground;
    Spot spot;
};

struct PlacedLink {
    End from;
    End to;
    /// Among the links that were given, where one may lead both ways.
    std::size_t number = 0;
};

/// The off-mesh connections that an agent of one size can use, arranged for the searches.
class LinkTable {
public:
    struct TakeOff {
        PlanFace face;
        std::uint32_t link;
    };
    /// A step of the search for the widest way: down the forest of rooms towards a link, or along one, with no door.
    struct Hop {
        RoomId from;
        RoomId to;
        DoorId door;
        auto operator<=>(const Hop&) const = default;
    };

    LinkTable() = default;
    LinkTable(const FloorPlan& plan, const Rooms& rooms, std::vector<PlacedLink> links);

    [[nodiscard]] std::span<const PlacedLink> links() const { return links_; }
    [[nodiscard]] std::span<const TakeOff> take_offs_in(PlanFace face) const {
        if (links_.empty() || !has_take_off_[face.index()]) {
            return {};
        }
        return std::ranges::equal_range(take_offs_, face, {}, &TakeOff::face);
    }
    [[nodiscard]] std::span<const Hop> hops_from(RoomId room) const {
        return std::ranges::equal_range(hops_, room, {}, &Hop::from);
    }

private:
    std::vector<PlacedLink> links_;
    std::vector<TakeOff> take_offs_;
    std::vector<bool> has_take_off_;
    std::vector<Hop> hops_;
};

} // namespace navcheck
