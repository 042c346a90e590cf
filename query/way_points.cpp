#include "query/way_points.hpp"

namespace navcheck {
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

} // namespace

void list_points(const detail::RouteData& data, const PointSearch& search, const FoundWay& way,
                 std::vector<Point>& points) {
    for (const TurnId id : way.turns) {
        const Turn& turn = search.turn(id);
        add_point(points,
                  turn.kind == Turn::Kind::corner ? ground_of(data.mesh, data.plan, data.plan.start(turn.corner)).at
                                                  : ground_at_end(way, turn).at,
                  turn.kind == Turn::Kind::goal);
    }
}

void list_points(const detail::RouteData& data, const DiscSearch& search, const FoundWay& way,
                 std::vector<Point>& points) {
    // Heights come from walking the mesh, which keeps the way on its storey.
    GroundPoint here;
    for (std::size_t index = 0; index < way.turns.size(); ++index) {
        const Turn& turn = search.turn(way.turns[index]);
        if (turn.kind != Turn::Kind::corner) {
            here = ground_at_end(way, turn);
            add_point(points, here.at, turn.kind == Turn::Kind::goal);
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
            add_point(points, here.at);
        }
    }
}

} // namespace navcheck
