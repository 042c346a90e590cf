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

PointSearch::PointSearch(const FloorPlan& plan, const DeadEnds& dead_ends, std::size_t link_count)
    : ConeSearch(plan, link_count), dead_ends_(dead_ends), costs_(plan.points.size(), no_way) {}

std::span<const TurnId> PointSearch::find(const Spot& start, const Spot& goal, const LinkTable& links) {
    costs_.clear();
    goal_rank_ = links.links().empty() ? std::optional{dead_ends_.rank_of(goal.face)} : std::nullopt;
    return search(start, goal, links);
}

void PointSearch::see_corner(TurnId from, std::monostate /*load*/, PlanEdge corner) {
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

void PointSearch::see_end(TurnId from, std::monostate /*load*/, Turn end) {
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
    for (PlanEdge corner = plan_.turn(from.corner, clockwise);
         corner && corner != from.corner && may_enter(clockwise ? corner : previous(corner));
         corner = plan_.turn(corner, clockwise)) {
        Vec left = plan_.direction(corner);
        Vec right = plan_.at(previous(corner)) - from.centre;
        if (!is_hidden && sense * leftward(edge_of_shadow, clockwise ? right : left) <= 0) {
            is_hidden = true;
            Vec& first = clockwise ? left : right;
            first = sense * leftward(edge_of_shadow, first) > 0 ? edge_of_shadow : first;
        }
        if (is_hidden) {
            look_into(id, {}, corner, left, right);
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

namespace {

/// How far a chord may cut its arc, in units, and how far it may turn, in radians.
constexpr double deepest_cut = 0.25;
constexpr double widest_chord = 0.3;

const GroundPoint& ground_at_end(const FoundWay& way, const Turn& turn) {
    switch (turn.kind) {
    case Turn::Kind::take_off:
        return way.links.links()[turn.link].from.ground;
    case Turn::Kind::landing:
        return way.links.links()[turn.link].to.ground;
    default:
        return turn.kind == Turn::Kind::start ? way.start.ground : way.goal.ground;
    }
}

/// An end of the way may lie on a corner, or on a link. The goal is listed even so.
void add_point(std::vector<Point>& points, const Point& point, bool is_goal = false) {
    const bool repeats = !points.empty() && squared(from_above(point) - from_above(points.back())) < 1e-8 &&
                         std::abs(point.z - points.back().z) < 1e-2;
    if (repeats && is_goal && points.size() > 1) {
        points.back() = point;
    } else if (!repeats || is_goal) {
        points.push_back(point);
    }
}

void add_end(const FoundWay& way, const Turn& turn, ListedWay& listed) {
    add_point(listed.points, ground_at_end(way, turn).at, turn.kind == Turn::Kind::goal);
    const std::size_t last = listed.points.size() - 1;
    if (turn.kind == Turn::Kind::take_off) {
        listed.links.push_back({way.links.links()[turn.link].number, last, last});
    } else if (turn.kind == Turn::Kind::landing) {
        listed.links.back().landing = last;
    }
}

} // namespace

void list_points(const detail::RouteData& data, const PointSearch& search, const FoundWay& way, ListedWay& listed) {
    for (std::size_t index = 0; index < way.turns.size(); ++index) {
        const Turn& turn = search.turn(way.turns[index]);
        if (turn.kind != Turn::Kind::corner) {
            add_end(way, turn, listed);
            continue;
        }
        // Along a row of corners, the search may turn by nothing at any of them.
        const PlanVertex vertex = data.plan.start(turn.corner);
        const Vec in = turn.centre - search.turn(way.turns[index - 1]).centre;
        const Vec out = search.turn(way.turns[index + 1]).centre - turn.centre;
        if (leftward(in, out) != 0 || along(in, out) <= 0 || data.plan.corner(vertex).bend == Bend::winding) {
            add_point(listed.points, ground_of(data.mesh, data.plan, vertex).at);
        }
    }
}

void list_points(const detail::RouteData& data, const DiscSearch& search, const FoundWay& way, ListedWay& listed) {
    // Heights come from walking the mesh, which keeps the way on its storey.
    GroundPoint here;
    for (std::size_t index = 0; index < way.turns.size(); ++index) {
        const Turn& turn = search.turn(way.turns[index]);
        if (turn.kind != Turn::Kind::corner) {
            here = ground_at_end(way, turn);
            add_end(way, turn, listed);
            continue;
        }
        const DiscSearch::Approach& approach = search.approach(way.turns[index]);
        const double arc = search.approach(way.turns[index + 1]).arc_before;
        const Vec spoke = approach.to - turn.centre;
        const auto chords =
            static_cast<std::size_t>(std::ceil(arc / std::min(widest_chord, std::sqrt(8 * deepest_cut / norm(spoke)))));
        for (std::size_t chord = 0; chord <= chords; ++chord) {
            const double angle = chord == 0 ? 0 : arc * static_cast<double>(chord) / static_cast<double>(chords);
            const Vec at =
                turn.centre + spoke * std::cos(angle) - turned_left(spoke) * (approach.sense * std::sin(angle));
            here = cast_ray(data.mesh, here, {at.x, at.y}).point;
            add_point(listed.points, here.at);
        }
    }
}

} // namespace navcheck
