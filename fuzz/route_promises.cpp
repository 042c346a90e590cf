#include "route_promises.hpp"

#include "geometry/plane.hpp"
#include "geometry/vectors.hpp"
#include "route_truth.hpp"

#include <fmt/format.h>

#include <set>

namespace navcheck::fuzz {
namespace {

/// The faces on which a way can end if it follows the points and keeps a radius.
std::vector<FaceId> faces_at_end(const HalfEdgeMesh& mesh, FaceId first, std::span<const Point> points, double radius) {
    std::vector faces{first};
    for (std::size_t index = 1; index < points.size() && !faces.empty(); ++index) {
        // Through the post of a spiral, a line may lead to any storey.
        std::set<FaceId> reached;
        for (const FaceId face : faces) {
            std::ranges::copy_if(faces_along(mesh, {face, points[index - 1]}, points[index], radius),
                                 std::inserter(reached, reached.end()),
                                 [&](FaceId along) { return holds(mesh, along, points[index]); });
        }
        faces.assign(reached.begin(), reached.end());
    }
    return faces;
}

bool leads_to(const HalfEdgeMesh& mesh, const GroundPoint& from, std::span<const Point> points, const GroundPoint& to,
              double radius) {
    return points.front() == from.at && points.back() == to.at &&
           std::ranges::count(faces_at_end(mesh, from.face, points, radius), to.face) != 0;
}

/// Whether a line passes between a corner of a wall and another wall that are nearer than `width`, on any storey.
bool passes_a_narrow_place(const HalfEdgeMesh& mesh, const Vec& from, const Vec& to, double width) {
    std::vector<HalfEdgeId> walls;
    std::ranges::copy_if(mesh.half_edge_ids(), std::back_inserter(walls),
                         [&](HalfEdgeId edge) { return mesh.is_external(edge); });
    for (const VertexId vertex : mesh.vertex_ids()) {
        const Vec corner = from_above(mesh.vertex(vertex));
        for (const HalfEdgeId wall : walls) {
            const Vec foot =
                nearest_on_segment(corner, from_above(mesh.corner(wall)), from_above(mesh.corner(next(wall))));
            if (foot != corner && norm(foot - corner) < width &&
                leftward(foot - corner, from - corner) * leftward(foot - corner, to - corner) <= 1e-3 &&
                leftward(to - from, corner - from) * leftward(to - from, foot - from) <= 1e-3) {
                return true;
            }
        }
    }
    return false;
}

std::string broken_fit_promise(const HalfEdgeMesh& mesh, const GroundPoint& end,
                               const std::optional<GroundPoint>& moved, const Agent& agent) {
    const auto has_room = [&](const GroundPoint& at, double radius) {
        return !faces_along(mesh, at, at.at, radius).empty();
    };
    if (moved) {
        const bool is_sound =
            has_room(*moved, agent.radius_or_default() - 1e-3) &&
            length_from_above(moved->at - end.at) <= agent.radius_or_default() + agent.reach_or_default() + 1e-3 &&
            leads_to(mesh, end, std::array{end.at, moved->at}, *moved, 0);
        return !is_sound ? "an end moves along the ground to where the agent fits"
               : *moved != end && has_room(end, agent.radius_or_default()) ? "an end with room stays"
                                                                           : "";
    }
    for (int sample = 0; sample < 200; ++sample) {
        const double out = (agent.radius_or_default() + agent.reach_or_default() - 1) * std::sqrt(sample / 200.0);
        const Point at =
            cast_ray(mesh, end, end.at + Point{std::cos(sample * 2.4), std::sin(sample * 2.4)} * out).point.at;
        for (const FaceId face : faces_along(mesh, end, at)) {
            // From a wall, brute force sees round the corner that the end is on.
            if (has_room(end, 1e-3) && holds(mesh, face, at) &&
                has_room({face, at}, agent.radius_or_default() + 0.25) &&
                !passes_a_narrow_place(mesh, from_above(end.at), from_above(at), 2 * agent.radius_or_default())) {
                return "an end that has room nearby is moved there";
            }
        }
    }
    return "";
}

} // namespace

GroundPoint pick_point(const Pick& pick, const HalfEdgeMesh& mesh) {
    const FaceId face{static_cast<std::size_t>(pick(0, static_cast<int>(mesh.face_count()) - 1))};
    const auto [a, b, c] = mesh.triangle(face);
    // In sixteenths, so that a point on an edge is exactly on it.
    const int grain = pick(0, 3) == 0 ? 8 : 1;
    const int towards_b = pick(0, 16 / grain) * grain;
    const int towards_c = pick(0, (16 - towards_b) / grain) * grain;
    return {face,
            (to_point(a) * (16 - towards_b - towards_c) + to_point(b) * towards_b + to_point(c) * towards_c) * 0.0625};
}

std::string broken_path_promise(const HalfEdgeMesh& mesh, std::span<const Link> links, const GroundPoint& from,
                                const GroundPoint& to) {
    Pathfinder finder{RouteIndex{mesh, links}};
    const double truth = shortest_by_sight(mesh, links, from, to);
    const bool reaches = finder.reaches(from, to);
    const Route route = finder.find_path(from, to);
    if (reaches == std::isinf(truth) || route.status != (reaches ? RouteStatus::open : RouteStatus::blocked)) {
        return fmt::format("a way is found if there is one: {} against {}", to_string(route.status), truth);
    }
    if (reaches && std::abs(route.length - truth) > 1e-4 + 1e-9 * truth) {
        return fmt::format("the way is the shortest: {} against {}", route.length, truth);
    }
    return reaches && links.empty() && !leads_to(mesh, from, route.points, to, 0) ? "the way stays on the ground" : "";
}

std::string broken_radius_promise(const HalfEdgeMesh& mesh, const GroundPoint& from, const GroundPoint& to,
                                  const Agent& agent) {
    Pathfinder finder{RouteIndex{mesh}};
    const std::optional<GroundPoint> start = finder.fit(from, agent);
    const std::optional<GroundPoint> goal = finder.fit(to, agent);
    if (std::string broken = broken_fit_promise(mesh, from, start, agent) + broken_fit_promise(mesh, to, goal, agent);
        !broken.empty() || !finder.reaches(from, to)) {
        return broken;
    }
    const Route route = finder.find_route(from, to, agent);
    if (!start || !goal) {
        return route.status == RouteStatus::too_narrow && route.no_room_at ? "" : "an end without room is named";
    }
    const double width = route.narrowest ? route.narrowest->width : std::numeric_limits<double>::infinity();
    const double truth = shortest_by_polygons(mesh, *start, *goal, agent.radius_or_default() - 1e-5);
    if (route.status != RouteStatus::open) {
        return !std::isinf(truth)                       ? "a way that is wide enough is found"
               : width >= 2 * agent.radius_or_default() ? fmt::format("too narrow has a passage that is: {}", width)
                                                        : "";
    }
    if (width < 2 * agent.radius_or_default() - 1e-3 ||
        !leads_to(mesh, *start, route.points, *goal, agent.radius_or_default() - 0.26)) {
        return "an open way keeps the radius";
    }
    return route.length > truth + 1e-3 ? fmt::format("no way is shorter: {} against {}", route.length, truth) : "";
}

std::string broken_ray_promise(const HalfEdgeMesh& mesh, const GroundPoint& from, const Point& towards) {
    const RayEnd end = cast_ray(mesh, from, towards);
    if (!holds(mesh, end.point.face, end.point.at) ||
        !leads_to(mesh, from, std::array{from.at, end.point.at}, end.point, 0)) {
        return "a ray stays on the ground";
    }
    if (!end.wall) {
        return length_from_above(end.point.at - towards) < 1e-6 ? "" : "a ray that meets no wall arrives";
    }
    const Point beyond = end.point.at + (towards - from.at) * (0.05 / length_from_above(towards - from.at));
    // From the tip of a slit or the post of a spiral, a line may be followed on more than one floor.
    const auto is_start = [&](const Vertex& corner) { return length_from_above(to_point(corner) - from.at) == 0; };
    const bool had_a_choice = std::ranges::any_of(mesh.triangle(from.face), is_start) && end.point.at != from.at;
    return mesh.is_external(end.wall) &&
                   (had_a_choice || faces_at_end(mesh, from.face, std::array{from.at, beyond}, 0).empty())
               ? ""
               : "a ray stops only where the ground ends";
}

} // namespace navcheck::fuzz
