#pragma once

#include <navcheck/half_edge_mesh.hpp>

#include "generate/lattice.hpp"

namespace navcheck::generate {

/// A point of the level's own floor, which the mesh must have.
struct Probe {
    Vertex at;
    /// Probes of one tile that have the same are connected in the level.
    std::uint32_t floor = 0;
};

/// Some nodes of a tile and of the cells just beyond it, away from steps and walls.
std::vector<Probe> probes_of(const Lattice& lattice, const LineRange& tile);

/// Where a finished mesh differs from the level: in height, in a connection that it lacks, or in one that is too tall.
std::vector<Remark> find_mismatches(const HalfEdgeMesh& mesh, std::span<const std::uint32_t> islands,
                                    std::span<const std::vector<Probe>> tiles, const Scenery& scenery);

} // namespace navcheck::generate
