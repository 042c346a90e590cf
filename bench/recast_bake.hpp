#pragma once

#include <navcheck/document.hpp>

#include <string>

namespace navcheck::bench {

/// One tile for Detour, in metres, by the steps and the settings of the Recast demo's solo mesh. Empty if it fails.
std::string recast_bake(const GroundMesh& level, const Agent& agent, double cell_size);

} // namespace navcheck::bench
