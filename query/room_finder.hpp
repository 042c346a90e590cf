#pragma once

#include "query/rooms.hpp"
#include "query/scratch.hpp"
#include "query/wall_search.hpp"

namespace navcheck {

/// Finds places where an agent fits.
class RoomFinder {
public:
    RoomFinder(const FloorPlan& plan, const Rooms& rooms) : plan_(plan), rooms_(rooms), walls_(plan) {}

    /// The nearest such place, to half a unit, that is in sight of a spot and at most `range` from it. One in the
    /// spot's own room comes before any other, and none lies behind a door that is too narrow.
    std::optional<Spot> fit_near(const Spot& spot, double radius, double range);
    /// Some such place in the room of a face, if the face has one.
    std::optional<Spot> fit_in(PlanFace face, double radius);

private:
    /// A triangle within one face that may still hold a better place.
    struct Piece {
        /// Its distance from the origin.
        double cost;
        PlanFace face;
        std::array<Vec, 3> corners;
    };
    /// The part of an edge through which the origin sees into the edge's face.
    struct Window {
        PlanEdge entry;
        Vec left;
        Vec right;
    };

    void begin(const Spot& origin, double radius, double range);
    void add_piece(PlanFace face, const std::array<Vec, 3>& corners);
    void add_pieces_in_sight();
    void try_from(Spot spot, std::optional<NearWall> wall);
    void narrow_down(double good_enough);

    const FloorPlan& plan_;
    const Rooms& rooms_;
    WallSearch walls_;
    CheapestFirst<Piece> pieces_;
    std::vector<Window> windows_;

    Spot origin_;
    double radius_ = 0;
    bool stays_in_room_ = true;
    /// The origin's room, and those that it sees into through doors that the agent fits.
    std::vector<RoomId> rooms_in_sight_;
    std::optional<Spot> best_;
    /// The distance of the best place, or else the range.
    double best_distance_ = 0;
};

} // namespace navcheck
