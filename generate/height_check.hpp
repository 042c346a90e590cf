#pragma once

#include "generate/lattice.hpp"

namespace navcheck::generate {

/// How far the ground may stray in height from a face of the level.
double allowed_height_error(const Scenery& scenery, FaceId face);

/// How much further a clockwise face may stray from the nodes and the bends that it covers. Negative if it is too far
/// from one already.
double leeway_over(const Lattice& lattice, const Triangle& corners);

} // namespace navcheck::generate
