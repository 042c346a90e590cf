#pragma once

// From a level export to a ground mesh, and the steps on the way that have files of their own.

#include "formats/exports/level_export.hpp"
#include "navmesh/draft.hpp"

namespace navcheck {

/// The one path from polygons, whose indices are all in range, to a ground mesh.
Document to_ground(LevelExport level, const ImportOptions& options);

/// Gives each face the surface type of its polygon's material, and notes which is which. Returns a finding for
/// each `--surface` that matches no material.
std::vector<Finding> assign_surfaces(LevelExport& level, const ImportOptions& options, Draft& draft,
                                     std::vector<Message>& notes);

// What an import absorbs and a plainer loader would trip on: transforms, parts, and vertices that only nearly meet.

/// Says in each part which node moves it. Hints at the nodes that turn a floor over. The level is not placed yet.
std::vector<Hint> survey_nodes(LevelExport& level, const Placement& placement);

/// Lists in the layout the welds that closed a gap. The level is placed.
void survey_welds(LevelExport& level, const DraftCounts& counts, const Placement& placement);

/// `name_of` spells a polygon that was read.
void note_absorbed(const LevelExport& level, const Placement& placement,
                   const std::function<std::string(std::size_t)>& name_of, std::vector<Message>& notes);

} // namespace navcheck
