#pragma once

// What an import absorbs and a plainer loader would trip on: transforms, parts, and vertices that only nearly meet.

#include "draft.hpp"

namespace navcheck {

/// Says in each part which node moves it. Hints at the nodes that turn a floor over. The level is not placed yet.
std::vector<Hint> survey_nodes(LevelExport& level, const Placement& placement);

/// Lists in the layout the welds that closed a gap. The level is placed.
void survey_welds(LevelExport& level, const DraftCounts& counts, const Placement& placement);

/// `name_of` spells a polygon that was read.
void note_absorbed(const LevelExport& level, const Placement& placement,
                   const std::function<std::string(std::size_t)>& name_of, std::vector<Message>& notes);

} // namespace navcheck
