#include "query/on_face.hpp"
#include "query/packed_faces.hpp"

#include <navcheck/pathfinder.hpp>

namespace navcheck {

struct GroundIndex::Tree : PackedFaces {
    using PackedFaces::PackedFaces;
};

namespace {

constexpr double out_of_reach = std::numeric_limits<double>::infinity();

bool covers(const HalfEdgeMesh& mesh, FaceId face, const Vec& at) {
    const auto corner = [&](unsigned k) { return from_above(mesh.vertex(mesh.start(half_edge(face, k)))); };
    // Both faces on an edge multiply the same two vectors, so rounding leaves no crack between them.
    const Vec a = corner(0) - at;
    const Vec b = corner(1) - at;
    const Vec c = corner(2) - at;
    return leftward(a, b) <= 0 && leftward(b, c) <= 0 && leftward(c, a) <= 0;
}

/// The cheapest of the points that are offered to it; of equals, the one on the first face.
struct Cheapest {
    double cost = std::numeric_limits<double>::max();
    std::optional<GroundPoint> point{};

    void offer(double its_cost, const GroundPoint& candidate) {
        if (its_cost < cost || (its_cost == cost && (!point || candidate.face < point->face))) {
            cost = its_cost;
            point = candidate;
        }
    }
};

Point nearest_on_face(const HalfEdgeMesh& mesh, FaceId face, const Point& point) {
    const Triangle corners = mesh.triangle(face);
    const Point normal = normal_of(corners);
    const Point foot = point - normal * (dot(point - to_point(corners[0]), normal) / dot(normal, normal));
    if (covers(mesh, face, from_above(foot))) {
        return on_face(mesh, face, from_above(foot)).at;
    }
    std::array<Point, 3> on_edges;
    for (std::size_t k = 0; k < 3; ++k) {
        const Point start = to_point(corners[k]);
        const Point edge = to_point(corners[(k + 1) % 3]) - start;
        on_edges[k] = start + edge * std::clamp(dot(point - start, edge) / dot(edge, edge), 0.0, 1.0);
    }
    return std::ranges::min(on_edges, {}, [&](const Point& at) { return dot(at - point, at - point); });
}

/// The ground on which a place may stand, and what each point of it costs.
struct Footing {
    Point place;
    double reach = 0;
    double below = 0;
    double above = 0;
    /// What a unit of height costs against one from above.
    double down_weight = 0;
    double up_weight = 0;

    [[nodiscard]] double cost(const Box& box) const {
        const double across = length_from_above(space_between(box, {place, place}));
        const double down = std::max(place.z - box.max.z, 0.0);
        const double up = std::max(box.min.z - place.z, 0.0);
        return across > reach || down > below || up > above ? out_of_reach
                                                            : norm({across, down * down_weight + up * up_weight});
    }

    /// The point that is nearest from above on that part of an edge whose height is in range.
    [[nodiscard]] Point nearest_on(const Point& start, const Point& end) const {
        double share = nearest_share(from_above(place), from_above(start), from_above(end));
        const double rise = end.z - start.z;
        const double height = start.z + rise * share;
        const double allowed = std::clamp(height, place.z - below * (1 - 1e-9), place.z + above * (1 - 1e-9));
        if (allowed != height && rise != 0) {
            share = std::clamp((allowed - start.z) / rise, 0.0, 1.0);
        }
        return start + (end - start) * share;
    }
};

enum class Edges : std::uint8_t { walls_facing_it, all };

std::optional<GroundPoint> cheapest_footing(const HalfEdgeMesh& mesh, const PackedFaces& tree, const Footing& footing,
                                            Edges edges) {
    const Vec at = from_above(footing.place);
    Cheapest best;
    const auto offer = [&](const GroundPoint& point) { best.offer(footing.cost({point.at, point.at}), point); };
    const auto visit = [&](FaceId face) {
        if (covers(mesh, face, at)) {
            offer(on_face(mesh, face, at));
        }
        for (const HalfEdgeId edge : half_edges(face)) {
            if (edges == Edges::all || mesh.is_external(edge)) {
                const Point start = to_point(mesh.corner(edge));
                const Point end = to_point(mesh.corner(next(edge)));
                if (edges == Edges::all || leftward(from_above(start) - at, from_above(end) - at) > 0) {
                    offer({face, footing.nearest_on(start, end)});
                }
            }
        }
    };
    tree.search(
        footing.place, footing.reach, best.cost, [&](const Box& box) { return footing.cost(box); }, visit);
    return best.point;
}

/// A floor is nearest from above either under the place or at a wall. Only if neither is in range of height, as
/// high over a slope, does the rest of it count.
std::optional<GroundPoint> find_footing(const HalfEdgeMesh& mesh, const PackedFaces& tree, const Footing& footing) {
    if (!is_finite(footing.place) || !(footing.reach >= 0)) {
        return std::nullopt;
    }
    const std::optional<GroundPoint> found = cheapest_footing(mesh, tree, footing, Edges::walls_facing_it);
    return found ? found : cheapest_footing(mesh, tree, footing, Edges::all);
}

} // namespace

GroundIndex::GroundIndex(const HalfEdgeMesh& mesh) : mesh_(mesh), tree_(std::make_shared<Tree>(mesh)) {}

std::optional<GroundPoint> GroundIndex::ground_at(const Point& point) const {
    if (!is_finite(point)) {
        return std::nullopt;
    }
    const auto bound = [&](const Box& box) { return std::max(box.min.z - point.z, point.z - box.max.z); };
    // With no bound to start from, the search could go through every storey of a tower before it finds any ground.
    for (Cheapest best : {Cheapest{default_reach}, Cheapest{}}) {
        tree_->search(point, 0, best.cost, bound, [&](FaceId face) {
            if (covers(mesh_, face, from_above(point))) {
                const GroundPoint found = on_face(mesh_, face, from_above(point));
                best.offer(std::abs(found.at.z - point.z), found);
            }
        });
        if (best.point) {
            return best.point;
        }
    }
    return std::nullopt;
}

std::optional<GroundPoint> GroundIndex::nearest_ground(const Point& point, double max_distance) const {
    if (!is_finite(point) || !(max_distance >= 0)) {
        return std::nullopt;
    }
    Cheapest best{max_distance};
    const auto bound = [&](const Box& box) { return length(space_between(box, {point, point})); };
    tree_->search(point, max_distance, best.cost, bound, [&](FaceId face) {
        const Point at = nearest_on_face(mesh_, face, point);
        best.offer(length(at - point), {face, at});
    });
    return best.point;
}

std::optional<GroundPoint> GroundIndex::stand(const Point& marker, Reach reach) const {
    return find_footing(mesh_, *tree_, {marker, reach.sideways, 2 * reach.upwards, reach.upwards, 0.5, 1});
}

std::optional<GroundPoint> GroundIndex::stand(double x, double y, Reach reach) const {
    if (const std::optional<GroundPoint> straight = ground_at({x, y, 0})) {
        return straight;
    }
    constexpr double tie_break = 1e-6;
    return find_footing(mesh_, *tree_, {{x, y, 0}, reach.sideways, out_of_reach, out_of_reach, tie_break, tie_break});
}

} // namespace navcheck
