#pragma once

#include "routes/place_finder.hpp"
#include "routes/route_text.hpp"
#include "validate/findings.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

/// The routes that a run answers. Refuses a goal that has no start.
std::vector<RequiredRoute> routes_asked(const RunSettings& settings);
/// True when the start is a place that stands on the ground, and not just a point over or under it.
bool start_is_placed(const RunSettings& settings);
bool looks_for_narrow_passages(const RunSettings& settings);

/// False when the settings ask nothing for which the mesh must be walked, so that the run costs nothing more.
bool needs_walking(const RunSettings& settings);

/// What came of walking a level.
struct Walk {
    std::vector<RouteAnswer> answers{};
    /// For ValidateOptions::start: a point that is surely over the face on which a placed start stands.
    std::optional<Point> start{};
    /// False if the level had errors, so that it was walked as a repair would leave it, or not at all.
    bool is_sound = false;
};

/// Answers the routes on the level of `findings`, looks for narrow passages, and reports what is wrong. Markers are
/// those of `input`, which is that level before any repair.
Walk walk_level(Findings& findings, const Level& input, const RunSettings& settings, std::vector<Message>& notes);

/// Answers routes once more on the level of `findings`, which is valid, from where their ends stood on another level.
/// It reports those that are broken now. Unless the level `keeps_layers` from the other, it has just their agent's
/// ground.
std::vector<RouteAnswer> walk_again(Findings& findings, std::span<const RouteAnswer> earlier, bool keeps_layers,
                                    const RunSettings& settings);

/// Where the start stands on a level that is about to be repaired, for ValidateOptions::start.
std::optional<Point> start_before_repair(const Level& input, const RunSettings& settings, const RepairOptions& options);

} // namespace navcheck
