#pragma once

#include <navcheck/pathfinder.hpp>

namespace navcheck {

/// Stands each end of a link that has no face on the ground, as a marker stands. False if one still has none.
bool stand_link(const GroundIndex& ground, Link& link, double reach);

} // namespace navcheck
