#pragma once

// A* over cones of sight, after Cui, Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh" (2017).
// A shortest way is straight between the corners that it turns at. From each turn, cones spread from face to face,
// splitting at each vertex that they hold, in order of the shortest way to the goal that could pass through them.
// Each corner that a cone holds may become a turn. A link is never shorter than the straight line, so that order holds
// with links too.

#include "query/headings.hpp"
#include "query/link_table.hpp"
#include "query/scratch.hpp"

namespace navcheck {

inline constexpr double no_way = std::numeric_limits<double>::infinity();

using TurnId = Id<struct TurnTag>;

/// Where a way changes direction, with the way there.
struct Turn {
    enum class Kind : std::uint8_t { start, corner, take_off, landing, goal };

    Kind kind = Kind::start;
    TurnId before{};
    /// For a corner, its vertex.
    Vec centre{};
    /// The length of the way there.
    double cost = 0;
    /// A corner of the face in which it was seen; for a corner, that one.
    PlanEdge corner{};
    std::uint32_t link = 0;
};

template <class Load>
struct LoadedCone {
    TurnId turn;
    /// The edge by which it enters its next face. Seen from the turn, that edge ends on the left.
    PlanEdge entry;
    Vec left;
    Vec right;
    /// For `Rules`, which gets it back with all that the cone sees.
    [[no_unique_address]] Load load;
};

/// The part of the search that agents with and without a radius share. `Rules` derives from it, and gives:
/// - `free_steps`, how many faces its cones may cross before they are estimated;
/// - `may_enter(edge)`, which may rule out all that lies behind it;
/// - `load_for(edge)`, for a cone that leaves the face of an end by that edge;
/// - `see_corner(turn, load, corner)` and `see_end(turn, load, end)`, which may `add_turn`;
/// - `pass(cone, hand, corner)`, for each vertex that a cone leaves behind;
/// - `arrive(turn)`, which says whether a turn can be reached, and looks on from it if it is a corner;
/// - `estimate(cone, left, right)`, a lower bound for a way through that window, or `no_way` to drop it.
template <class Rules, class Load>
class ConeSearch {
public:
    explicit ConeSearch(const FloorPlan& plan, std::size_t link_count) : plan_(plan), taken_(link_count, 0) {}

    /// The turns of the shortest way, in order. Empty if there is none.
    std::span<const TurnId> search(const Spot& start, const Spot& goal, const LinkTable& links) {
        goal_ = goal;
        links_ = &links;
        turns_.clear();
        cones_.clear();
        spare_cones_.clear();
        waiting_.clear();
        taken_.clear();
        way_.clear();
        look_all_round(keep({Turn::Kind::start, {}, start.at}), start.face);
        follow_fresh_cones(Rules::free_steps);
        while (!waiting_.empty() && way_.empty()) {
            if (const Waiting first = waiting_.pop(); first.turn) {
                settle(first.turn);
            } else {
                spare_cones_.push_back(first.cone);
                Cone cone = cones_[first.cone];
                cross_face(cone);
                add_cone(cone);
            }
            follow_fresh_cones(Rules::free_steps);
        }
        return way_;
    }

    [[nodiscard]] const Turn& turn(TurnId id) const { return turns_[id.index()]; }

protected:
    using Cone = LoadedCone<Load>;

    [[nodiscard]] double distance_to_goal(const Vec& from) const { return norm(goal_.at - from); }

    /// The shortest way from a point through a window to the goal, were there no walls.
    [[nodiscard]] double distance_through(const Vec& from, const Vec& left, const Vec& right) const {
        const Vec window = left - right;
        Vec goal = goal_.at;
        if (const double behind = leftward(window, goal - right); behind > 0) {
            goal = goal - turned_left(window) * (2 * behind / squared(window));
        }
        const Vec& by = leftward(left - from, goal - from) > 0    ? left
                        : leftward(right - from, goal - from) < 0 ? right
                                                                  : from;
        return norm(by - from) + norm(goal - by);
    }

    TurnId add_turn(const Turn& added, double estimate) {
        const TurnId id = keep(added);
        waiting_.push({estimate, id, 0});
        return id;
    }

    /// Looks from a turn into one face of its vertex's fan, between two directions.
    void look_into(TurnId from, const Load& load, PlanEdge corner, const Vec& left, const Vec& right) {
        rules().see_corner(from, load, next(corner));
        rules().see_corner(from, load, previous(corner));
        for_each_end_in(face_of(corner), [&](const Turn& end) { rules().see_end(from, load, end); });
        add_cone({from, beyond(next(corner)), left, right, load});
    }

    const FloorPlan& plan_;

private:
    struct Waiting {
        double cost;
        /// None for a cone.
        TurnId turn;
        std::uint32_t cone;
    };

    Rules& rules() { return static_cast<Rules&>(*this); }

    PlanEdge beyond(PlanEdge exit) {
        const PlanEdge entry = plan_.twin(exit);
        return entry && rules().may_enter(entry) ? entry : PlanEdge{};
    }

    TurnId keep(const Turn& kept) {
        turns_.push_back(kept);
        return TurnId{turns_.size() - 1};
    }

    template <class Visit>
    void for_each_end_in(PlanFace face, Visit&& visit) const {
        if (face == goal_.face) {
            visit(Turn{Turn::Kind::goal, {}, goal_.at, 0, first_edge_of(face)});
        }
        for (const LinkTable::TakeOff& take_off : links_->take_offs_in(face)) {
            if (taken_[take_off.link] == 0) {
                visit(Turn{Turn::Kind::take_off,
                           {},
                           links_->links()[take_off.link].from.spot.at,
                           0,
                           first_edge_of(face),
                           take_off.link});
            }
        }
    }

    void look_all_round(TurnId from, PlanFace face) {
        const Vec centre = turn(from).centre;
        for_each_end_in(face, [&](const Turn& end) { rules().see_end(from, Load{}, end); });
        for (const PlanEdge edge : edges_of(face)) {
            rules().see_corner(from, Load{}, edge);
            add_cone(
                {from, beyond(edge), plan_.at(edge) - centre, plan_.at(next(edge)) - centre, rules().load_for(edge)});
        }
    }

    void settle(TurnId id) {
        const Turn reached = turn(id);
        if ((reached.kind == Turn::Kind::take_off && taken_[reached.link] != 0) || !rules().arrive(id)) {
            return;
        }
        if (reached.kind == Turn::Kind::take_off) {
            taken_.set(reached.link, 1);
            const Spot& landing = links_->links()[reached.link].to.spot;
            const double cost = reached.cost + norm(landing.at - reached.centre);
            look_all_round(keep({Turn::Kind::landing, id, landing.at, cost, {}, reached.link}), landing.face);
        } else if (reached.kind == Turn::Kind::goal) {
            for (; id; id = turn(id).before) {
                way_.push_back(id);
            }
            std::ranges::reverse(way_);
        }
    }

    double estimate_of(Cone& cone) {
        const Vec& from = turn(cone.turn).centre;
        const Vec& left = plan_.at(next(cone.entry));
        const Vec& right = plan_.at(cone.entry);
        return rules().estimate(cone, meeting_point(from, cone.left, left, right),
                                meeting_point(from, cone.right, right, left));
    }

    void add_cone(const Cone& cone) {
        if (cone.entry) {
            fresh_.push_back(cone);
        }
    }

    void queue(const Cone& cone, double estimate) {
        if (spare_cones_.empty()) {
            spare_cones_.push_back(static_cast<std::uint32_t>(cones_.size()));
            cones_.emplace_back();
        }
        cones_[spare_cones_.back()] = cone;
        waiting_.push({estimate, {}, spare_cones_.back()});
        spare_cones_.pop_back();
    }

    /// Takes a cone through one face. If a vertex splits it, the half on the left is added and the other remains.
    void cross_face(Cone& cone) {
        const Vec centre = turn(cone.turn).centre;
        for_each_end_in(face_of(cone.entry), [&](const Turn& end) {
            const Vec ahead = end.centre - centre;
            if (leftward(cone.left, ahead) <= plan_.slack * rough_norm(cone.left) &&
                leftward(ahead, cone.right) <= plan_.slack * rough_norm(cone.right)) {
                rules().see_end(cone.turn, cone.load, end);
            }
        });
        const Vec apex = plan_.at(previous(cone.entry)) - centre;
        const double past_left = leftward(cone.left, apex);
        const double past_right = leftward(apex, cone.right);
        if (past_left <= 0 && past_right <= 0) {
            rules().see_corner(cone.turn, cone.load, previous(cone.entry));
        }
        if (past_left < 0 && past_right < 0) {
            if (beyond(next(cone.entry))) {
                Cone half{cone.turn, cone.entry, cone.left, apex, cone.load};
                leave_face(half, Hand::left);
                add_cone(half);
            }
            cone.left = apex;
        }
        leave_face(cone, past_left < 0 && past_right >= 0 ? Hand::left : Hand::right);
    }

    void leave_face(Cone& cone, Hand by) {
        const PlanEdge left_behind = by == Hand::left ? cone.entry : next(cone.entry);
        cone.entry = beyond(by == Hand::left ? next(cone.entry) : previous(cone.entry));
        if (cone.entry) {
            rules().pass(cone, by == Hand::left ? Hand::right : Hand::left, left_behind);
        }
    }

    /// Only turns must be taken in order. A step costs less than an estimate and a place in the queue, and most cones
    /// soon end at a wall, so the first few steps are taken at once. After those, a cone goes on only if it is first.
    void follow_fresh_cones(int steps) {
        while (!fresh_.empty()) {
            Cone cone = fresh_.back();
            fresh_.pop_back();
            while (cone.entry) {
                if (--steps < 0) {
                    const double estimate = estimate_of(cone);
                    if (std::isinf(estimate)) {
                        break;
                    }
                    if (waiting_.empty() || estimate > waiting_.top().cost) {
                        queue(cone, estimate);
                        break;
                    }
                }
                cross_face(cone);
            }
        }
    }

    Spot goal_;
    const LinkTable* links_ = nullptr;
    std::vector<Turn> turns_;
    /// Those that have no estimate yet, and those that wait in the queue.
    std::vector<Cone> fresh_;
    std::vector<Cone> cones_;
    std::vector<std::uint32_t> spare_cones_;
    CheapestFirst<Waiting> waiting_;
    /// 1 for each link that the search has been through.
    SparseArray<std::uint8_t> taken_;
    std::vector<TurnId> way_;
};

} // namespace navcheck
