#pragma once

#include "query/cone_search.hpp"
#include "query/wall_search.hpp"

namespace navcheck {

/// What a cone knows of the disc that would follow it.
struct DiscView {
    /// For a cone from a corner, the face of its fan that it started in.
    std::uint32_t wedge = 0;
    Headings headings{};
};

/// The shortest way for an agent with a radius, whose ends have room for it.
class DiscSearch : public ConeSearch<DiscSearch, DiscView> {
public:
    /// How a turn is reached. Angles at a corner count from the direction of the turn before, the way that it goes
    /// round.
    struct Approach {
        /// 1 to go clockwise round a corner and -1 the other way; 0 at an end.
        double sense = 0;
        /// The straight part, from the circle of the turn before to this one's.
        Vec from{};
        Vec to{};
        /// How far it went round the turn before.
        double arc_before = 0;
        /// The angle at which it meets this circle, and the last one to which it can follow it.
        double angle = 0;
        double last_angle = 0;
        /// Once the turn is reached: its part of `wedges_`, and the turn that reached the same vertex before it.
        std::uint32_t first_wedge = 0;
        std::uint32_t wedge_count = 0;
        TurnId rival{};
        /// Its cone has shown that only the ends of the straight part can meet a wall.
        bool is_clear_midway = false;
    };

    DiscSearch(const FloorPlan& plan, const Rooms& rooms, std::size_t link_count);

    std::span<const TurnId> find(const Spot& start, const Spot& goal, const LinkTable& links, double radius);
    [[nodiscard]] const Approach& approach(TurnId id) const { return approaches_[id.index()]; }

private:
    /// A face of a turn's fan, with the angle of the edge by which the agent would leave it.
    struct Wedge {
        PlanEdge corner;
        double last_angle;
    };

    friend ConeSearch;
    /// Its estimates end many cones, and each corner that they see is dear.
    static constexpr int free_steps = 2;
    /// A disc may reach into a dead end, and go round a corner there.
    static bool may_enter(PlanEdge /*entry*/) { return true; }
    [[nodiscard]] DiscView load_for(PlanEdge edge) const { return {0, Headings{turned_left(plan_.direction(edge))}}; }
    void see_corner(TurnId from, const DiscView& view, PlanEdge corner);
    void see_end(TurnId from, const DiscView& view, const Turn& end);
    void pass(Cone& cone, Hand hand, PlanEdge corner) const;
    bool arrive(TurnId id);
    [[nodiscard]] double estimate(Cone& cone, const Vec& left, const Vec& right) const;

    [[nodiscard]] bool is_corner(TurnId id) const { return turn(id).kind == Turn::Kind::corner; }
    [[nodiscard]] Vec position(TurnId id) const { return is_corner(id) ? approach(id).to : turn(id).centre; }
    void add_tangent(TurnId from, const DiscView& view, Turn to, double sense);
    [[nodiscard]] bool is_outdone(const Turn& corner, const Approach& its) const;
    [[nodiscard]] PlanFace face_at_departure(TurnId id) const;
    bool is_clear(TurnId id);
    void look_round_corner(TurnId id);

    void note_doors_passed(const Turn& corner, const Approach& its);
    [[nodiscard]] bool bends_outwards(const Cone& cone, const Vec& left, const Vec& right) const;
    [[nodiscard]] bool fails_at_door(const Cone& cone, const Vec& left, const Vec& right) const;

    const Rooms& rooms_;
    WallSearch walls_;
    double radius_ = 0;
    PlanFace start_face_;
    const LinkTable* usable_ = nullptr;
    std::vector<Approach> approaches_;
    std::vector<Wedge> wedges_;
    /// For each vertex, the last turn that reached it.
    SparseArray<TurnId> arrivals_;
    /// For each side of a door, the shortest way found to the point on it that is one radius from its start.
    SparseArray<double> door_costs_;
};

} // namespace navcheck
