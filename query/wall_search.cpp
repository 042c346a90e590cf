#include "query/wall_search.hpp"

namespace navcheck {
namespace {

bool segments_cross(const Vec& a, const Vec& b, const Vec& c, const Vec& d) {
    return (leftward(b - a, c - a) > 0) != (leftward(b - a, d - a) > 0) &&
           (leftward(d - c, a - c) > 0) != (leftward(d - c, b - c) > 0);
}

} // namespace

std::optional<NearWall> WallSearch::nearest(const Spot& spot, double limit) {
    near_.clear();
    // Every vertex is in the way, so nothing beyond the nearest one matters.
    double furthest = limit * limit;
    const auto add_vertex = [&](PlanEdge corner) {
        if (const double cost = squared(plan_.at(corner) - spot.at); cost < furthest) {
            furthest = cost;
            near_.push({cost, corner, true});
        }
    };
    const auto add_edge = [&](PlanEdge edge) {
        const double share = nearest_share(spot.at, plan_.at(edge), plan_.at(next(edge)));
        const double cost = squared(plan_.at(edge) + plan_.direction(edge) * share - spot.at);
        if (cost < furthest && share > 0 && share < 1) {
            near_.push({cost, edge, false});
        }
    };
    std::ranges::for_each(edges_of(spot.face), add_vertex);
    std::ranges::for_each(edges_of(spot.face), add_edge);
    while (!near_.empty()) {
        const Near near = near_.pop();
        const PlanEdge entry = plan_.twin(near.edge);
        if (near.is_post || !entry) {
            return NearWall{std::sqrt(near.cost), plan_.at(near.edge),
                            plan_.at(near.is_post ? near.edge : next(near.edge))};
        }
        add_vertex(previous(entry));
        add_edge(next(entry));
        add_edge(previous(entry));
    }
    return std::nullopt;
}

SweptEnd WallSearch::spread(PlanFace face, const Sweep& sweep, bool stops_at_gates) {
    const Vec& a = sweep.a;
    const Vec& b = sweep.b;
    const double limit = sweep.radius * sweep.radius;
    const auto is_touched = [&](PlanEdge corner) { return squared_distance(plan_.at(corner), a, b) < limit; };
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
        const double from_a = squared_distance(a, c, d);
        const double from_ends = a == b ? from_a : std::min(from_a, squared_distance(b, c, d));
        if (from_ends >= limit && (a == b || !segments_cross(a, b, c, d))) {
            continue;
        }
        const PlanEdge entry = plan_.twin(exit);
        if (entry && stops_at_gates && from_ends > 2 * limit) {
            end = SweptEnd::clear_to_gate;
        } else if (!entry || is_touched(previous(entry))) {
            return SweptEnd::blocked;
        } else {
            exits_.push_back(next(entry));
            exits_.push_back(previous(entry));
        }
    }
    return end;
}

} // namespace navcheck
