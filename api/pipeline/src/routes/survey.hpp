#pragma once

#include <navcheck/settings.hpp>

#include "routes/place_finder.hpp"
#include "validate/route_survey.hpp"

namespace navcheck {

/// The routes that a run answers. Refuses a goal that has no start.
std::vector<RequiredRoute> routes_asked(const RunSettings& settings);
/// True when the start is a place that stands on the ground, and not just a point over or under it.
bool start_is_placed(const RunSettings& settings);
bool looks_for_narrow_passages(const RunSettings& settings);

/// For ValidateOptions::start: a point that is surely over the face on which a placed start stands, if it is on one.
std::optional<Point> point_at_start(const WalkedMesh& mesh, const PlaceFinder& places, const RunSettings& settings);

/// Answers the routes, and looks for narrow passages. What it had to leave out is added to `notes`.
RouteSurvey survey_routes(const WalkedMesh& mesh, const PlaceFinder& places, const RunSettings& settings,
                          std::vector<Message>& notes);

} // namespace navcheck
