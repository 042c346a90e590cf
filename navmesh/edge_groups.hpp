#pragma once

#include "navmesh/topology.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace navcheck {

/// The half-edges of unbroken faces, by the lower of their two vertices.
struct EdgesByLowerEnd {
    explicit EdgesByLowerEnd(const GroundMesh& mesh);

    /// For each vertex, where its entries end.
    std::vector<std::uint32_t> ends;
    /// The higher vertex in the upper half, and the half-edge in the lower. Those of one vertex are sorted.
    std::vector<std::uint64_t> entries;
};

/// Calls `visit` with each set of half-edges that join the same two vertices, in either direction and in file order.
template <class Visit>
void for_each_edge_group(const GroundMesh& mesh, Visit&& visit) {
    const EdgesByLowerEnd sorted{mesh};
    std::vector<HalfEdgeId> group;
    std::size_t at = 0;
    for (const std::uint32_t end : sorted.ends) {
        for (; at < end; ++at) {
            group.emplace_back(static_cast<std::uint32_t>(sorted.entries[at]));
            if (at + 1 == end || sorted.entries[at + 1] >> 32U != sorted.entries[at] >> 32U) {
                visit(std::span<const HalfEdgeId>{group});
                group.clear();
            }
        }
    }
}

} // namespace navcheck
