#include "navmesh/edge_groups.hpp"

#include <numeric>

namespace navcheck {

EdgesByLowerEnd::EdgesByLowerEnd(const GroundMesh& mesh) : ends(mesh.vertex_count()) {
    const auto for_each_edge = [&](auto visit) {
        for (const FaceId face : mesh.face_ids()) {
            if (!is_broken(mesh, face)) {
                const auto [a, b, c] = half_edges(face);
                visit(a, mesh.start(a).index(), mesh.start(b).index());
                visit(b, mesh.start(b).index(), mesh.start(c).index());
                visit(c, mesh.start(c).index(), mesh.start(a).index());
            }
        }
    };
    for_each_edge([&](HalfEdgeId /*edge*/, std::uint32_t from, std::uint32_t to) { ++ends[std::min(from, to)]; });
    entries.resize(std::reduce(ends.begin(), ends.end(), std::size_t{0}));
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint32_t{0});
    for_each_edge([&](HalfEdgeId edge, std::uint32_t from, std::uint32_t to) {
        entries[ends[std::min(from, to)]++] = std::uint64_t{std::max(from, to)} << 32U | edge.index();
    });
    std::uint32_t start = 0;
    for (const std::uint32_t end : ends) {
        std::sort(entries.begin() + start, entries.begin() + end);
        start = end;
    }
}

} // namespace navcheck
