#pragma once

#include "generate/lattice.hpp"
#include "ingest/mismatches.hpp"

namespace navcheck::generate {

/// Some nodes of a tile and of its borders, away from steps and walls.
std::vector<Probe> probes_of(const Lattice& lattice, const LineRange& tile);

} // namespace navcheck::generate
