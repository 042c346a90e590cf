#pragma once

#include "validate/findings.hpp"

#include <navcheck/pathfinder.hpp>
#include <navcheck/settings.hpp>

namespace navcheck {

/// Reports each answer that is not what was required. `lost_start` is a start that has no goal, and is off the mesh.
void report_routes(Findings& findings, std::span<const RouteAnswer> answers,
                   const std::optional<AnsweredEnd>& lost_start);

/// Reports the places that an agent of a radius cannot get to from the island of the face `home`.
void report_shut_places(Findings& findings, ShutPlaces shut, double radius, FaceId home);

} // namespace navcheck
