#pragma once

#include "generate/scenery.hpp"

namespace navcheck::generate {

/// The faces that are too steep for a floor, but part of something so low that the agent steps over it: a ridge, a bump
/// or a ditch. The straight, slanting front of a step is not among them, since it becomes that step.
/// `neighbours` are the faces that share an edge.
std::vector<FaceId> low_facets(const Scenery& scenery, std::span<const std::pair<FaceId, FaceId>> neighbours);

} // namespace navcheck::generate
