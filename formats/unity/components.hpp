#pragma once

#include "formats/unity/surfaces.hpp"

namespace navcheck::unity {

/// Gives the mesh the scene's obstacles and its links, with the generated ones, and reports the links that are dead and
/// the agents that are off it. It takes the scene's markers, and puts those of agents at their feet.
void add_components(Scene& scene, LaidSurfaces& laid);

} // namespace navcheck::unity
