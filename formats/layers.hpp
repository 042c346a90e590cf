#pragma once

#include "formats/format_row.hpp"

namespace navcheck {

// What becomes of layers in an output. These functions refuse bad input.

/// Only the ground and the links that one agent uses, with no layers, and for each face the one that it was. The level
/// must be valid.
std::pair<Ground, std::vector<FaceId>> ground_of_agent(const Level& level, const FilterOptions& options);

/// Refuses an output that would open ground or a link that layers shut to the job's agent. It adds to what was left
/// behind.
void judge_layers(const WriteJob& job, Written& written);

} // namespace navcheck
