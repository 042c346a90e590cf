#include "geometry/vectors.hpp"
#include "query/on_face.hpp"
#include "query/straight_walk.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck {
namespace {

struct MeshFromAbove {
    const HalfEdgeMesh& mesh;

    [[nodiscard]] Vec at(HalfEdgeId edge) const { return from_above(mesh.vertex(mesh.start(edge))); }
    [[nodiscard]] HalfEdgeId twin(HalfEdgeId edge) const { return mesh.twin(edge); }
    [[nodiscard]] std::size_t face_count() const { return mesh.face_count(); }
};

/// Turns from a wall's corner through the ground there, to the first corner that opens towards a point. None if the
/// point lies beyond the other wall.
HalfEdgeId corner_towards(const MeshFromAbove& ground, HalfEdgeId corner, bool clockwise, const Vec& to, double slack) {
    while (corner) {
        const Vec ahead = to - ground.at(corner);
        const Vec left = ground.at(next(corner)) - ground.at(corner);
        const Vec right = ground.at(previous(corner)) - ground.at(corner);
        if (leftward(left, ahead) <= slack * norm(left) && leftward(ahead, right) <= slack * norm(right) &&
            along(ahead, left * (1 / norm(left)) + right * (1 / norm(right))) >= -slack) {
            break;
        }
        const HalfEdgeId across = ground.twin(clockwise ? previous(corner) : corner);
        corner = clockwise || !across ? across : next(across);
    }
    return corner;
}

} // namespace

RayEnd cast_ray(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& towards) {
    const MeshFromAbove ground{mesh};
    const Vec start = from_above(from.at);
    Vec to = from_above(towards);
    if (!std::isfinite(rough_norm(to - start))) {
        return {from, {}};
    }
    // No mesh reaches further, and the products below stay finite.
    if (constexpr double furthest = 8.0 * largest_max_coord; rough_norm(to - start) > furthest) {
        to = start + (to - start) * (furthest / rough_norm(to - start));
    }
    const double slack = slack_at(std::max(rough_norm(start), rough_norm(to)));
    double passed = -std::numeric_limits<double>::infinity();
    for (HalfEdgeId edge = half_edge(from.face, 0);;) {
        const auto [wall, is_stopped] = walk_straight(ground, edge, start, to, slack);
        if (!is_stopped) {
            return {on_face(mesh, face_of(wall), to), {}};
        }
        // Where it meets a wall at one of its ends, it may only graze it.
        edge = {};
        for (const HalfEdgeId corner : {wall, next(wall)}) {
            const Vec offset = ground.at(corner) - start;
            const double progress = along(to - start, offset);
            if (!edge && progress > passed && progress >= -slack * norm(to - start) &&
                std::abs(leftward(to - start, offset)) <= slack * norm(to - start)) {
                edge = corner_towards(ground, corner, corner == wall, to, slack);
                passed = edge ? progress : passed;
            }
        }
        if (!edge) {
            const Vec hit = meeting_point(start, to - start, ground.at(wall), ground.at(next(wall)));
            return {on_face(mesh, face_of(wall), hit), wall};
        }
    }
}

} // namespace navcheck
