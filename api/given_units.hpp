#pragma once

#include "navmesh/level.hpp"

#include <navcheck/outcome.hpp>

namespace navcheck {

// Lengths and places as users give them. What they are in mesh units is known only once there is a file.

/// A number that may end in `m`, `cm` or `px` or, for an area, in one of those and `2`. It is listed among `written`,
/// in place of any earlier one of its option. Returns what it is on a level in metres at the usual scale.
double length_value(std::vector<WrittenLength>& written, std::string_view option, std::string_view text, double least,
                    double most);

/// The settings with every length and place in the mesh units of one file. Refuses a unit that the file cannot have,
/// and an agent whose size is surely a slip.
RunSettings in_mesh_units(RunSettings settings, const ShownUnits& file);

// These take the settings that it returns.

/// Refuses a navcheck.toml that has no version, if its places are on the ground in mesh units and in the file's too.
void require_one_reading(const Level& level, const RunSettings& settings);
/// Tells of the lengths in such a file that were likely meant otherwise, and of a start that was.
void explain_readings(const RunSettings& settings, Outcome& outcome);

} // namespace navcheck
