#pragma once

#include <navcheck/links.hpp>

#include "navmesh/src/disjoint_sets.hpp"

namespace navcheck {

/// Sorts corners into fans: two are in one set when matching connections at their vertex lead from one to the other.
DisjointSets find_fans(const GroundMesh& mesh, const Links& links);

} // namespace navcheck
