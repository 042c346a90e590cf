#include <navcheck/half_edge_mesh.hpp>

namespace navcheck {

std::vector<std::vector<HalfEdgeId>> boundary_loops(const HalfEdgeMesh& mesh) {
    std::vector<std::vector<HalfEdgeId>> loops;
    std::vector<bool> seen(mesh.half_edge_ids().size());
    for (const HalfEdgeId first : mesh.half_edge_ids()) {
        if (!mesh.is_external(first) || seen[first.index()]) {
            continue;
        }
        std::vector<HalfEdgeId>& loop = loops.emplace_back();
        for (HalfEdgeId edge = first; !seen[edge.index()]; edge = mesh.next_external(edge)) {
            seen[edge.index()] = true;
            loop.push_back(edge);
        }
    }
    return loops;
}

} // namespace navcheck
