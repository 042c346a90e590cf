#include "query/anchors.hpp"
#include "geometry/vectors.hpp"
#include "query/straight_walk.hpp"

namespace navcheck {
namespace {

Vec start_of(const HalfEdgeMesh& mesh, HalfEdgeId edge) {
    return from_above(mesh.vertex(mesh.start(edge)));
}

/// The point of a face whose place in the plan is kept. That is its centre or, in a long thin face, near its short
/// edge, since a walk along such a face may cross any number of the plan's.
struct Anchor {
    Vec at;
    double shortest_edge = 0;
};

Anchor anchor_of(const HalfEdgeMesh& mesh, FaceId face) {
    const auto [first, second, third] = half_edges(face);
    std::array corners{start_of(mesh, first), start_of(mesh, second), start_of(mesh, third)};
    const auto& [a, b, c] = corners;
    for (int turns = 0; turns < 2 && squared(b - a) > std::min(squared(c - b), squared(a - c)); ++turns) {
        corners = {b, c, a};
    }
    const Vec base = (a + b) * 0.5;
    const double shortest = rough_norm(b - a);
    return {base + (c - base) * std::min(1.0 / 3, shortest / rough_norm(c - base)), shortest};
}

/// For a line that is known to stay on the ground.
Spot walk_inside(const FloorPlan& plan, const Spot& from, const Vec& to) {
    return {face_of(walk_straight(plan, first_edge_of(from.face), from.at, to, plan.slack).edge), to};
}

/// The two share their walls. From there, each face is reached through an edge, by a short walk if there is one.
class AnchorFinder {
public:
    AnchorFinder(const HalfEdgeMesh& mesh, const FloorPlan& plan)
        : mesh_(mesh), plan_(plan), faces_(mesh.face_count()) {}

    std::vector<PlanFace> find() && {
        for (const FloorPlan::Corner& corner : plan_.corners) {
            if (corner.after) {
                start_from_wall(corner);
            }
        }
        while (!long_walks_.empty()) {
            const HalfEdgeId exit = long_walks_.back();
            long_walks_.pop_back();
            if (!faces_[face_of(mesh_.twin(exit)).index()]) {
                cross(exit, anchor_of(mesh_, face_of(exit)), anchor_of(mesh_, face_of(mesh_.twin(exit))));
                spread();
            }
        }
        return std::move(faces_);
    }

private:
    /// For each edge of the mesh that ends on one wall of the plan.
    void start_from_wall(const FloorPlan::Corner& corner) {
        const Vec& from = plan_.at(corner.first_edge);
        const Vec wall = plan_.direction(corner.first_edge);
        const HalfEdgeId last = plan_.corner(plan_.start(next(corner.first_edge))).source;
        for (HalfEdgeId edge = corner.source; edge != last; edge = mesh_.next_external(edge)) {
            const Vec start = edge == corner.source ? from : start_of(mesh_, edge);
            const Vec middle = (start + start_of(mesh_, next(edge))) * 0.5;
            if (!faces_[face_of(edge).index()] && along(middle - start, wall) > 0) {
                settle(face_of(edge), {face_of(corner.first_edge), middle}, anchor_of(mesh_, face_of(edge)));
                spread();
            }
        }
    }

    void settle(FaceId face, const Spot& on_its_edge, const Anchor& anchor) {
        faces_[face.index()] = walk_inside(plan_, on_its_edge, anchor.at).face;
        waiting_.emplace_back(face, anchor);
    }

    void cross(HalfEdgeId exit, const Anchor& here, const Anchor& there) {
        const Vec a = start_of(mesh_, exit);
        const Vec b = start_of(mesh_, next(exit));
        const double aside = std::min(0.25, std::min(here.shortest_edge, there.shortest_edge) / rough_norm(b - a));
        const Vec door = a + (b - a) * std::clamp(nearest_share(here.at, a, b), aside, 1 - aside);
        settle(face_of(mesh_.twin(exit)), walk_inside(plan_, {faces_[face_of(exit).index()], here.at}, door), there);
    }

    void spread() {
        while (!waiting_.empty()) {
            const auto [face, here] = waiting_.back();
            waiting_.pop_back();
            for (const HalfEdgeId edge : half_edges(face)) {
                const HalfEdgeId twin = mesh_.twin(edge);
                if (!twin || faces_[face_of(twin).index()]) {
                    continue;
                }
                const Anchor there = anchor_of(mesh_, face_of(twin));
                if (rough_norm(there.at - here.at) <= 8 * std::max(here.shortest_edge, there.shortest_edge)) {
                    cross(edge, here, there);
                } else {
                    long_walks_.push_back(edge);
                }
            }
        }
    }

    const HalfEdgeMesh& mesh_;
    const FloorPlan& plan_;
    std::vector<PlanFace> faces_;
    std::vector<std::pair<FaceId, Anchor>> waiting_;
    std::vector<HalfEdgeId> long_walks_;
};

} // namespace

Anchors::Anchors(const HalfEdgeMesh& mesh, const FloorPlan& plan) : faces_(AnchorFinder{mesh, plan}.find()) {}

Spot Anchors::spot_of(const HalfEdgeMesh& mesh, const FloorPlan& plan, const GroundPoint& point) const {
    const Vec inwards = from_above(centre(mesh.triangle(point.face))) - from_above(point.at);
    return walk_inside(plan, {faces_[point.face.index()], anchor_of(mesh, point.face).at},
                       from_above(point.at) + inwards * (plan.slack / std::max(norm(inwards), plan.slack)));
}

GroundPoint ground_of(const HalfEdgeMesh& mesh, const FloorPlan& plan, PlanVertex vertex) {
    const HalfEdgeId edge = plan.corner(vertex).source;
    const Point start = to_point(mesh.corner(edge));
    const Point end = to_point(mesh.corner(next(edge)));
    return {face_of(edge), start + (end - start) * nearest_share(plan.at(vertex), from_above(start), from_above(end))};
}

std::optional<Spot> walk_to(const FloorPlan& plan, const Spot& from, const Vec& to) {
    const auto [edge, is_stopped] = walk_straight(plan, first_edge_of(from.face), from.at, to, plan.slack);
    return is_stopped ? std::nullopt : std::optional{Spot{face_of(edge), to}};
}

} // namespace navcheck
