#pragma once

#include "navmesh/topology.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace navcheck {

/// The half-edges of unbroken faces, with those between the same two vertices side by side and in file order.
/// Linear time, however many edges meet at one vertex.
std::vector<HalfEdgeId> sort_by_ends(const GroundMesh& mesh);

/// Calls `visit` with each set of half-edges that join the same two vertices, in either direction.
template <class Visit>
void for_each_edge_group(const GroundMesh& mesh, Visit&& visit) {
    const std::vector<HalfEdgeId> edges = sort_by_ends(mesh);
    const auto ends = [&](HalfEdgeId edge) {
        return std::pair{std::min(mesh.start(edge), mesh.end(edge)), std::max(mesh.start(edge), mesh.end(edge))};
    };
    for (auto first = edges.begin(); first != edges.end();) {
        const auto key = ends(*first);
        const auto last = std::find_if(first + 1, edges.end(), [&](HalfEdgeId edge) { return ends(edge) != key; });
        visit(std::span<const HalfEdgeId>{first, last});
        first = last;
    }
}

} // namespace navcheck
