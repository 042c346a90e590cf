#include "query/point_search.hpp"

namespace navcheck {
namespace {

/// In radians. Cones overlap by this much, so that rounding leaves no direction between two.
constexpr double cone_overlap = 1e-10;

/// Ways that differ only by rounding count as equal.
bool is_shorter(double one, double other) {
    return one < other * (1 - 1e-13);
}

} // namespace

PointSearch::PointSearch(const FloorPlan& plan, std::size_t link_count)
    : ConeSearch(plan, link_count), costs_(plan.points.size(), no_way) {}

std::span<const TurnId> PointSearch::find(const Spot& start, const Spot& goal, const LinkTable& links) {
    costs_.clear();
    return search(start, goal, links);
}

void PointSearch::see_corner(TurnId from, std::uint32_t /*tag*/, PlanEdge corner) {
    const PlanVertex vertex = plan_.start(corner);
    const Vec ahead = plan_.at(vertex) - turn(from).centre;
    const double cost = turn(from).cost + norm(ahead);
    if (!is_shorter(cost, costs_[vertex.index()])) {
        return;
    }
    costs_.set(vertex.index(), cost);
    const auto passes_walls = [&] {
        const auto [one, other] = plan_.walls_at(vertex);
        const double sides = leftward(ahead, one) * leftward(ahead, other);
        return sides >= -cone_overlap * squared(ahead) * rough_norm(one) * rough_norm(other);
    };
    if (const Bend bend = plan_.corner(vertex).bend;
        bend == Bend::winding || (bend == Bend::jutting && passes_walls())) {
        add_turn({Turn::Kind::corner, from, plan_.at(vertex), cost, corner}, cost + distance_to_goal(plan_.at(vertex)));
    }
}

void PointSearch::see_end(TurnId from, std::uint32_t /*tag*/, Turn end) {
    end.before = from;
    end.cost = turn(from).cost + norm(end.centre - turn(from).centre);
    add_turn(end, end.cost + distance_to_goal(end.centre));
}

bool PointSearch::arrive(TurnId id) {
    if (turn(id).kind != Turn::Kind::corner) {
        return true;
    }
    if (turn(id).cost > costs_[plan_.start(turn(id).corner).index()]) {
        return false;
    }
    look_round_corner(id, true);
    look_round_corner(id, false);
    return true;
}

/// A shortest way turns only into the ground that the corner hid: more than half a turn from where it came.
void PointSearch::look_round_corner(TurnId id, bool clockwise) {
    const Turn from = turn(id);
    const double sense = clockwise ? 1 : -1;
    const Vec ahead = from.centre - turn(from.before).centre;
    const Vec edge_of_shadow = ahead + turned_left(ahead) * (sense * cone_overlap);
    bool is_hidden = false;
    for (PlanEdge corner = plan_.turn(from.corner, clockwise); corner && corner != from.corner;
         corner = plan_.turn(corner, clockwise)) {
        Vec left = plan_.direction(corner);
        Vec right = plan_.at(previous(corner)) - from.centre;
        if (!is_hidden && sense * leftward(edge_of_shadow, clockwise ? right : left) <= 0) {
            is_hidden = true;
            Vec& first = clockwise ? left : right;
            first = sense * leftward(edge_of_shadow, first) > 0 ? edge_of_shadow : first;
        }
        if (is_hidden) {
            look_into(id, 0, corner, left, right);
        }
    }
}

/// A window is dropped if all of it is nearer by way of an end of its edge (Xin and Wang, "Improving Chen and Han's
/// algorithm on the discrete geodesic problem", 2009).
double PointSearch::estimate(const Cone& cone, const Vec& left, const Vec& right) const {
    const Turn& from = turn(cone.turn);
    const auto is_nearer_by = [&](PlanEdge corner, const Vec& far_end) {
        const double known = costs_[plan_.start(corner).index()];
        return known != no_way && is_shorter(known + norm(far_end - plan_.at(corner)) + plan_.slack,
                                             from.cost + norm(far_end - from.centre));
    };
    if (is_nearer_by(cone.entry, left) || is_nearer_by(next(cone.entry), right)) {
        return no_way;
    }
    return from.cost + distance_through(from.centre, left, right);
}

} // namespace navcheck
