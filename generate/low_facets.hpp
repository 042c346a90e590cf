#pragma once

#include "generate/scenery.hpp"

namespace navcheck::generate {

/// The faces that are too steep for a floor, but part of something so low that the agent steps over it: a ridge, a bump
/// or a ditch. The slanting front of a step is not among them, since it becomes that step.
std::vector<FaceId> low_facets(const Scenery& scenery);

} // namespace navcheck::generate
