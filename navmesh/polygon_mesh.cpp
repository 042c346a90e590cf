#include "navmesh/placement.hpp"
#include "navmesh/polygon_geometry.hpp"

#include <navcheck/document.hpp>

#include <algorithm>

namespace navcheck {

PolygonId PolygonMesh::end_polygon() {
    const PolygonId polygon{states.size()};
    const std::span<const std::uint32_t> listed = std::span{corners}.subspan(first_edges.back());
    const bool has_every_corner = std::ranges::all_of(
        listed, [&](std::uint32_t vertex) { return vertex < vertices.size() && is_finite(vertices[vertex]); });
    states.push_back(listed.size() < 3  ? PolygonState::too_few_corners
                     : has_every_corner ? PolygonState::ground
                                        : PolygonState::bad_corner);
    first_edges.push_back(static_cast<std::uint32_t>(corners.size()));
    while (owners.size() < corners.size()) {
        owners.push_back(polygon);
    }
    while (twins.size() < corners.size()) {
        twins.emplace_back();
    }
    return polygon;
}

const PolygonGroup& PolygonMesh::group(PolygonId polygon) const {
    return *std::prev(std::ranges::upper_bound(groups, polygon, {}, &PolygonGroup::first));
}

PolygonInfo measure(const PolygonMesh& mesh) {
    PolygonInfo info;
    DisjointSets islands = polygon_islands(mesh);
    for (const PolygonId polygon : mesh.polygon_ids()) {
        if (mesh.is_ground(polygon)) {
            ++info.polygon_count;
            info.island_count += islands.is_root(polygon.index()) ? 1U : 0U;
            info.area += std::abs(stored_area(mesh, polygon)) * mesh.placement.scale * mesh.placement.scale;
        }
    }
    return info;
}

namespace {

template <class CornerAt>
double area_within(std::uint32_t size, CornerAt corner) {
    double twice = 0;
    for (std::uint32_t k = 2; k < size; ++k) {
        twice += leftward(corner(k - 1) - corner(0), corner(k) - corner(0));
    }
    return twice / 2;
}

} // namespace

double signed_area(const PolygonMesh& mesh, PolygonId polygon) {
    return area_within(mesh.size(polygon), [&](std::uint32_t k) {
        return from_above(upright(mesh.placement, mesh.start(mesh.edge(polygon, k))));
    });
}

double stored_area(const PolygonMesh& mesh, PolygonId polygon) {
    return area_within(mesh.size(polygon), [&](std::uint32_t k) { return stored_corner(mesh, polygon, k); });
}

std::optional<Point> own_centre(const PolygonMesh& mesh, PolygonId polygon) {
    Point sum;
    double count = 0;
    for (std::uint32_t k = 0; k < mesh.size(polygon); ++k) {
        const std::uint32_t vertex = mesh.corners[mesh.edge(polygon, k).index()];
        if (vertex < mesh.vertices.size() && is_finite(mesh.vertices[vertex])) {
            sum = sum + mesh.vertices[vertex];
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional{sum * (1 / count)};
}

bool heads_opposite(const PolygonMesh& mesh, PolygonEdgeId edge, PolygonEdgeId other) {
    const Point a = upright(mesh.placement, mesh.end(edge) - mesh.start(edge));
    const Point b = upright(mesh.placement, mesh.end(other) - mesh.start(other));
    // The two sides of a step can slope differently, so heights decide only for an upright edge.
    const double agreement = along(from_above(a), from_above(b));
    return (agreement != 0 ? agreement : a.z * b.z) <= 0;
}

Link attached_link(const PolygonMesh& mesh, Link link, const std::array<PolygonId, 2>& polygons,
                   const std::array<Point, 2>& ends) {
    link.from.at = to_mesh_units(mesh.placement, ends[0]);
    link.to.at = to_mesh_units(mesh.placement, ends[1]);
    link.radius *= mesh.placement.scale;
    link.from_polygon = polygons[0];
    link.to_polygon = polygons[1];
    return link;
}

DisjointSets polygon_islands(const PolygonMesh& mesh, bool (*counts)(const EdgeContact&)) {
    DisjointSets islands{mesh.states.size()};
    const auto join = [&](PolygonEdgeId a, PolygonEdgeId b) {
        if (mesh.is_ground(mesh.owner(a)) && mesh.is_ground(mesh.owner(b))) {
            islands.unite(mesh.owner(a).index(), mesh.owner(b).index());
        }
    };
    for (const PolygonEdgeId edge : mesh.edge_ids()) {
        if (mesh.twin(edge) < edge) {
            join(edge, mesh.twin(edge));
        }
    }
    for (const EdgeContact& contact : mesh.contacts) {
        if (counts == nullptr || counts(contact)) {
            join(contact.from, contact.to);
        }
    }
    return islands;
}

bool covers(const Obstacle& obstacle, const Point& at, double slack) {
    for (std::size_t k = 0; k < obstacle.outline.size(); ++k) {
        const Point side = obstacle.outline[(k + 1) % obstacle.outline.size()] - obstacle.outline[k];
        if (cross_product(side, at - obstacle.outline[k]).y < -slack * std::hypot(side.x, side.z)) {
            return false;
        }
    }
    return at.y >= obstacle.low - slack && at.y <= obstacle.high + slack;
}

Box box_of(const Obstacle& obstacle) {
    Box box = box_round(obstacle.outline);
    box.min.y = obstacle.low;
    box.max.y = obstacle.high;
    return box;
}

Box box_of(const PolygonMesh& mesh, PolygonId polygon) {
    Box box = box_of(mesh.start(mesh.edge(polygon, 0)), mesh.start(mesh.edge(polygon, 1)));
    for (std::uint32_t k = 2; k < mesh.size(polygon); ++k) {
        box.include({mesh.start(mesh.edge(polygon, k)), mesh.start(mesh.edge(polygon, k))});
    }
    return box;
}

} // namespace navcheck
