#include "query/wall_search.hpp"

namespace navcheck {
namespace {

bool segments_cross(const Vec& a, const Vec& b, const Vec& c, const Vec& d) {
    return (leftward(b - a, c - a) > 0) != (leftward(b - a, d - a) > 0) &&
           (leftward(d - c, a - c) > 0) != (leftward(d - c, b - c) > 0);
}

} // namespace

std::optional<NearWall> WallSearch::nearest(const Spot& spot, double limit) {
    double least = limit * limit;
    std::array<PlanEdge, 2> found;
    // Every vertex is in the way.
    const auto try_vertex = [&](PlanEdge corner) {
        if (const double distance = squared(plan_.at(corner) - spot.at); distance < least) {
            least = distance;
            found = {corner, corner};
        }
    };
    const std::array<PlanEdge, 3> first = edges_of(spot.face);
    std::ranges::for_each(first, try_vertex);
    // Behind an edge that has the spot abreast of it, all is further than the edge is. So any order will do.
    for (exits_.assign(first.begin(), first.end()); !exits_.empty();) {
        const PlanEdge exit = exits_.back();
        exits_.pop_back();
        const Vec side = plan_.direction(exit);
        const Vec offset = spot.at - plan_.at(exit);
        const double ahead = along(offset, side);
        const double aside = leftward(side, offset);
        if (ahead <= 0 || ahead >= squared(side) || aside * aside >= least * squared(side)) {
            continue;
        }
        if (const PlanEdge entry = plan_.twin(exit)) {
            try_vertex(previous(entry));
            exits_.push_back(next(entry));
            exits_.push_back(previous(entry));
        } else {
            least = aside * aside / squared(side);
            found = {exit, next(exit)};
        }
    }
    return found[0] ? std::optional{NearWall{std::sqrt(least), plan_.at(found[0]), plan_.at(found[1])}} : std::nullopt;
}

SweptEnd WallSearch::spread(PlanFace face, const Sweep& sweep, bool stops_at_gates, std::size_t faces_left) {
    const Vec& a = sweep.a;
    const Vec& b = sweep.b;
    const double limit = sweep.radius * sweep.radius;
    const auto is_touched = [&](PlanEdge corner) { return is_within(plan_.at(corner), a, b, limit); };
    const std::array<PlanEdge, 3> first = edges_of(face);
    if (std::ranges::any_of(first, is_touched)) {
        return SweptEnd::blocked;
    }
    SweptEnd end = SweptEnd::clear;
    // A convex region with no vertex in it meets the faces as a tree, so none is visited twice.
    for (exits_.assign(first.begin(), first.end()); !exits_.empty();) {
        const PlanEdge exit = exits_.back();
        exits_.pop_back();
        const Vec& c = plan_.at(exit);
        const Vec& d = plan_.at(next(exit));
        const auto nears_an_end = [&](double within) {
            return is_within(a, c, d, within) || is_within(b, c, d, within);
        };
        if (!segments_cross(a, b, c, d) && !nears_an_end(limit)) {
            continue;
        }
        const PlanEdge entry = plan_.twin(exit);
        if (entry && stops_at_gates && !nears_an_end(2 * limit)) {
            end = SweptEnd::clear_to_gate;
        } else if (!entry || is_touched(previous(entry))) {
            return SweptEnd::blocked;
        } else if (--faces_left == 0) {
            return SweptEnd::unknown;
        } else {
            exits_.push_back(next(entry));
            exits_.push_back(previous(entry));
        }
    }
    return end;
}

} // namespace navcheck
