#include "query/anchors.hpp"
#include "geometry/vectors.hpp"
#include "query/straight_walk.hpp"

namespace navcheck {
namespace {

Vec start_of(const HalfEdgeMesh& mesh, HalfEdgeId edge) {
    return from_above(mesh.vertex(mesh.start(edge)));
}

Vec centre_of(const HalfEdgeMesh& mesh, FaceId face) {
    const auto [a, b, c] = half_edges(face);
    return (start_of(mesh, a) + start_of(mesh, b) + start_of(mesh, c)) * (1.0 / 3);
}

/// For a line that is known to stay on the ground.
Spot walk_inside(const FloorPlan& plan, const Spot& from, const Vec& to) {
    return {face_of(walk_straight(plan, first_edge_of(from.face), from.at, to, plan.slack).edge), to};
}

} // namespace

Anchors::Anchors(const HalfEdgeMesh& mesh, const FloorPlan& plan) : faces_(mesh.face_count()) {
    std::vector<FaceId> waiting;
    const auto anchor = [&](FaceId face, const Spot& on_its_edge) {
        faces_[face.index()] = walk_inside(plan, on_its_edge, centre_of(mesh, face)).face;
        waiting.push_back(face);
    };
    // The two share their walls. From there, each face is reached through the middle of an edge.
    for (const FloorPlan::Corner& corner : plan.corners) {
        if (corner.after && corner.bend != Bend::straight && !faces_[face_of(corner.source).index()]) {
            const Vec wall = plan.direction(corner.first_edge);
            anchor(face_of(corner.source),
                   {face_of(corner.first_edge), plan.at(corner.first_edge) + wall * (0.5 / std::max(norm(wall), 1.0))});
        }
        while (!waiting.empty()) {
            const FaceId face = waiting.back();
            waiting.pop_back();
            const Spot centre{faces_[face.index()], centre_of(mesh, face)};
            for (const HalfEdgeId edge : half_edges(face)) {
                if (const HalfEdgeId twin = mesh.twin(edge); twin && !faces_[face_of(twin).index()]) {
                    anchor(face_of(twin),
                           walk_inside(plan, centre, (start_of(mesh, edge) + start_of(mesh, next(edge))) * 0.5));
                }
            }
        }
    }
}

Spot Anchors::spot_of(const HalfEdgeMesh& mesh, const FloorPlan& plan, const GroundPoint& point) const {
    const Spot centre{faces_[point.face.index()], centre_of(mesh, point.face)};
    const Vec inwards = centre.at - from_above(point.at);
    return walk_inside(plan, centre,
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
