#pragma once

#include "base/disjoint_sets.hpp"

#include <navcheck/mesh.hpp>

namespace navcheck {

/// Sorts corners into fans: two are in one set when matching connections at their vertex lead from one to the other.
DisjointSets find_fans(const GroundMesh& mesh, const Links& links);

/// Calls `visit` with each corner of the fan that one is in, that one first. The twins must be mutual.
template <class Visit>
void for_each_in_fan(std::span<const HalfEdgeId> twins, HalfEdgeId first, Visit&& visit) {
    HalfEdgeId corner = first;
    do {
        visit(corner);
        corner = twins[previous(corner).index()];
    } while (corner && corner != first);
    for (HalfEdgeId across = corner ? HalfEdgeId{} : twins[first.index()]; across;
         across = twins[next(across).index()]) {
        visit(next(across));
    }
}

/// For a mesh whose faces are all clockwise and whose twins are sound, without allocating: marks of which each fan has
/// at least one, and those that one fan of each vertex accounts for. If the counts agree, no vertex has a second fan.
/// They may differ for a valid mesh in which a closed fan goes round more than once; `count_fan_corners` then decides.
std::size_t count_fan_marks(const HalfEdgeMesh& mesh);
std::size_t count_first_fan_marks(const HalfEdgeMesh& mesh);

/// How many corners are in the fan that each vertex's own half-edge belongs to.
std::size_t count_fan_corners(const HalfEdgeMesh& mesh);

} // namespace navcheck
