#pragma once

#include <navcheck/outcome.hpp>
#include <navcheck/settings.hpp>

#include "validate/route_survey.hpp"

// The part of a run that walks the mesh. Each takes the options under which the run judges and repairs.
namespace navcheck {

/// False when the settings ask nothing that needs it, so that the run costs nothing more.
bool needs_walking(const RunSettings& settings);

/// The options with the rules about routes on, whatever was selected, and for Task::route with no others.
ValidateOptions with_route_rules(ValidateOptions options, const RunSettings& settings);

/// Where the start stands on a mesh that is about to be repaired, for ValidateOptions::start.
std::optional<Point> start_before_repair(const detail::LinkedDocument& input, const RunSettings& settings,
                                         const RepairOptions& options);

/// Walks an outcome's mesh and runs the rules on it. Markers are those of `input`, from before any repair.
void judge_with_routes(Outcome& outcome, const detail::LinkedDocument& input, const RunSettings& settings,
                       ValidateOptions options, RouteSurvey::Compared compared);

} // namespace navcheck
