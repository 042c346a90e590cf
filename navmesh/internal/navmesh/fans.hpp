#pragma once

#include <navcheck/half_edge_mesh.hpp>
#include <navcheck/links.hpp>

#include "base/disjoint_sets.hpp"

namespace navcheck {

/// Sorts corners into fans: two are in one set when matching connections at their vertex lead from one to the other.
DisjointSets find_fans(const GroundMesh& mesh, const Links& links);

/// For a mesh whose faces are all clockwise and whose twins are sound, without allocating. It may be false for a
/// valid mesh in which a closed fan goes round its vertex more than once; `count_fan_corners` then decides.
bool has_one_fan_everywhere(const HalfEdgeMesh& mesh);

/// How many corners are in the fan that each vertex's own half-edge belongs to.
std::size_t count_fan_corners(const HalfEdgeMesh& mesh);

} // namespace navcheck
