#include "navmesh/edge_groups.hpp"

#include <numeric>

namespace navcheck {
namespace {

template <class Key>
std::vector<HalfEdgeId> counting_sort(const std::vector<HalfEdgeId>& edges, std::size_t vertex_count, Key key) {
    std::vector<std::uint32_t> starts(vertex_count + 1);
    for (const HalfEdgeId edge : edges) {
        ++starts[key(edge).index() + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<HalfEdgeId> sorted(edges.size());
    for (const HalfEdgeId edge : edges) {
        sorted[starts[key(edge).index()]++] = edge;
    }
    return sorted;
}

} // namespace

std::vector<HalfEdgeId> sort_by_ends(const GroundMesh& mesh) {
    std::vector<HalfEdgeId> edges;
    edges.reserve(mesh.corners().size());
    for (const FaceId face : mesh.face_ids()) {
        if (!is_broken(mesh, face)) {
            std::ranges::copy(half_edges(face), std::back_inserter(edges));
        }
    }
    edges =
        counting_sort(edges, mesh.vertex_count(), [&](HalfEdgeId e) { return std::max(mesh.start(e), mesh.end(e)); });
    return counting_sort(edges, mesh.vertex_count(),
                         [&](HalfEdgeId e) { return std::min(mesh.start(e), mesh.end(e)); });
}

} // namespace navcheck
