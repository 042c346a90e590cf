// Edges are taken out wherever what is left is convex (Hertel and Mehlhorn, "Fast triangulation of simple polygons",
// 1983). The longest go first, which leaves fat polygons and short portals.

#include "generate/paving.hpp"
#include "base/disjoint_sets.hpp"
#include "generate/patch.hpp"
#include "geometry/triangulate.hpp"
#include "geometry/vectors.hpp"
#include "navmesh/face_search.hpp"
#include "navmesh/topology.hpp"

namespace navcheck::generate {
namespace {

/// For an edge that is not external.
bool is_step(const HalfEdgeMesh& mesh, HalfEdgeId edge) {
    const HalfEdgeId twin = mesh.twin(edge);
    return are_apart_in_height(mesh.corner(edge), mesh.corner(next(twin))) ||
           are_apart_in_height(mesh.corner(next(edge)), mesh.corner(twin));
}

} // namespace

Paving::Paving(const HalfEdgeMesh& mesh, std::size_t most_corners, const Consent& consent) {
    std::vector<std::pair<double, HalfEdgeId>> inner;
    for (const HalfEdgeId edge : mesh.half_edge_ids()) {
        after_.push_back(next(edge));
        if (const HalfEdgeId twin = mesh.twin(edge);
            twin < edge && !is_step(mesh, edge) &&
            attributes_of(mesh, face_of(edge)) == attributes_of(mesh, face_of(twin))) {
            inner.emplace_back(-distance_from_above(mesh.corner(edge), mesh.corner(twin)), edge);
        }
    }
    std::ranges::sort(inner);
    std::ranges::transform(mesh.face_ids(), std::back_inserter(first_sides_),
                           [](FaceId face) { return half_edge(face, 0); });
    DisjointSets polygons{mesh.face_count()};
    std::vector<HalfEdgeId> merged;
    for (const auto& [minus_length, edge] : inner) {
        merged.clear();
        std::array<std::size_t, 2> joints{};
        for (const HalfEdgeId gone : {edge, mesh.twin(edge)}) {
            joints[gone == edge ? 0 : 1] = merged.size();
            for (HalfEdgeId side = side_after(gone); side != gone; side = side_after(side)) {
                merged.push_back(side);
            }
        }
        const auto before = [&](std::size_t k) { return merged[(k + merged.size() - 1) % merged.size()]; };
        const auto turns_right = [&](std::size_t k) {
            return cross(mesh.corner(before(k)), mesh.corner(merged[k]), mesh.corner(next(merged[k]))) < 0;
        };
        const FaceId one{polygons.find(face_of(edge).index())};
        const FaceId other{polygons.find(face_of(mesh.twin(edge)).index())};
        if (merged.size() <= most_corners && std::ranges::all_of(joints, turns_right) && consent(merged, one, other)) {
            std::ranges::for_each(joints, [&](std::size_t k) { after_[before(k).index()] = merged[k]; });
            polygons.unite(one.index(), other.index());
            first_sides_[std::min(one, other).index()] = merged.front();
        }
    }
    std::ranges::transform(mesh.face_ids(), std::back_inserter(leaders_),
                           [&](FaceId face) { return FaceId{polygons.find(face.index())}; });
}

std::vector<HalfEdgeId> Paving::sides(FaceId polygon) const {
    std::vector found{first_side(polygon)};
    while (side_after(found.back()) != found.front()) {
        found.push_back(side_after(found.back()));
    }
    return found;
}

std::vector<float> height_leeways(const HalfEdgeMesh& mesh, double cell) {
    // More than rounding does to a plane.
    constexpr double least_kink = 0.5;
    const auto off_plane = [&](HalfEdgeId edge) {
        const Vertex apex = mesh.corner(previous(mesh.twin(edge)));
        return std::abs(height_at(mesh.triangle(face_of(edge)), to_point(apex)) - apex.z);
    };
    const auto is_bend = [&](HalfEdgeId edge) {
        return mesh.twin(edge) && !is_step(mesh, edge) &&
               std::min(off_plane(edge), off_plane(mesh.twin(edge))) > least_kink;
    };
    // As in the level, a ramp bends on one side at most.
    std::vector<bool> is_bent;
    std::ranges::transform(mesh.face_ids(), std::back_inserter(is_bent),
                           [&](FaceId face) { return std::ranges::count_if(half_edges(face), is_bend) > 1; });
    std::vector<float> leeways;
    for (const FaceId face : mesh.face_ids()) {
        const bool is_amid_bends = std::ranges::all_of(half_edges(face), [&](HalfEdgeId edge) {
            return !mesh.twin(edge) || is_bent[face_of(mesh.twin(edge)).index()];
        });
        const bool is_terrain = height_span(mesh.triangle(face)) > 0.1 && (is_bent[face.index()] || is_amid_bends);
        leeways.push_back(static_cast<float>(is_terrain ? 0.3 * cell : std::min(1.0, 0.3 * cell)));
    }
    return leeways;
}

Paving flat_paving(const HalfEdgeMesh& mesh, double cell) {
    // An engine goes through all of a polygon's sides each time that it meets it.
    constexpr std::size_t most_corners = 12;
    const std::vector<float> leeways = height_leeways(mesh, cell);
    std::vector<Point> corners;
    return {mesh, most_corners, [&](std::span<const HalfEdgeId> sides, FaceId, FaceId) {
                corners.clear();
                float leeway = std::numeric_limits<float>::max();
                for (const HalfEdgeId side : sides) {
                    corners.push_back(to_point(mesh.corner(side)) - to_point(mesh.corner(sides.front())));
                    leeway = std::min(leeway, leeways[face_of(side).index()]);
                }
                // However it is cut into triangles, they lie between two parallel planes that hold the corners.
                const Point normal = polygon_normal(corners);
                const auto level = [&](const Point& corner) { return dot(corner, normal) / normal.z; };
                const auto [low, high] = std::ranges::minmax(corners, {}, level);
                return level(high) - level(low) <= leeway;
            }};
}

} // namespace navcheck::generate
