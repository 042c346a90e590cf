#pragma once

#include "navmesh/topology.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace navcheck {

/// Calls `visit` with each set of edges that join the same two ends, in either direction and in order of their ids.
/// `for_each_edge(take)` must call `take(edge, from, to)` for each, with ends below `end_count`. It is a counting sort
/// by the lower end, which leaves only a few edges at a time to compare.
template <class Edge, class ForEachEdge, class Visit>
void for_each_edge_group(std::size_t end_count, ForEachEdge&& for_each_edge, Visit&& visit) {
    std::vector<std::uint32_t> places(end_count);
    for_each_edge([&](Edge /*edge*/, std::uint32_t from, std::uint32_t to) { ++places[std::min(from, to)]; });
    // The higher end is in the upper half, and the edge in the lower.
    std::vector<std::uint64_t> entries(std::reduce(places.begin(), places.end(), std::size_t{0}));
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint32_t{0});
    for_each_edge([&](Edge edge, std::uint32_t from, std::uint32_t to) {
        entries[places[std::min(from, to)]++] = std::uint64_t{std::max(from, to)} << 32U | edge.index();
    });
    std::vector<Edge> group;
    for (std::uint32_t at = 0; const std::uint32_t end : places) {
        std::sort(entries.begin() + at, entries.begin() + end);
        for (; at < end; ++at) {
            group.emplace_back(static_cast<std::uint32_t>(entries[at]));
            if (at + 1 == end || entries[at + 1] >> 32U != entries[at] >> 32U) {
                visit(std::span<const Edge>{group});
                group.clear();
            }
        }
    }
}

/// The same for the half-edges of a mesh's unbroken faces.
template <class Visit>
void for_each_edge_group(const GroundMesh& mesh, Visit&& visit) {
    const auto for_each_edge = [&](auto take) {
        for (const FaceId face : mesh.face_ids()) {
            if (!is_broken(mesh, face)) {
                const auto [a, b, c] = half_edges(face);
                take(a, mesh.start(a).index(), mesh.start(b).index());
                take(b, mesh.start(b).index(), mesh.start(c).index());
                take(c, mesh.start(c).index(), mesh.start(a).index());
            }
        }
    };
    for_each_edge_group<HalfEdgeId>(mesh.vertex_count(), for_each_edge, visit);
}

} // namespace navcheck
