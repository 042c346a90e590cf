#pragma once

#include "generate/lattice.hpp"

#include <navcheck/mesh.hpp>
#include <navcheck/result.hpp>

namespace navcheck::generate {

/// A point of the level's own floor, which the mesh must have.
struct Probe {
    Vertex at;
    /// Probes of one tile that have the same are connected in the level.
    std::uint32_t floor = 0;
};

struct Allowed {
    double height_error = 0;
    double step = 0;
};

/// Where a finished mesh differs from the level: in height, in a connection that it lacks, or in one that is too tall.
/// `islands` has an entry for each face.
std::vector<Finding> find_mismatches(const HalfEdgeMesh& mesh, std::span<const std::uint32_t> islands,
                                     std::span<const std::vector<Probe>> tiles, const Allowed& allowed);

/// Some nodes of a tile and of its borders, away from steps and walls.
std::vector<Probe> probes_of(const Lattice& lattice, const LineRange& tile);

} // namespace navcheck::generate
