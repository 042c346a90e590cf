#pragma once

#include <navcheck/settings.hpp>

#include "navmesh/linked_document.hpp"
#include "validate/route_survey.hpp"

namespace navcheck {

bool needs_level(const RunSettings& settings);

/// How the mesh itself is read. What is skipped of the level may be that very mesh, in one file with it.
ImportOptions import_of_mesh(const RunSettings& settings);

/// Reads the level, and adds the findings of the `level_rules` that are on. Refuses a level that cannot be read.
/// `as_read` is the mesh from before any repair, which knows its bake.
void fit_to_level(const detail::LinkedDocument& mesh, const Document& as_read, const RunSettings& settings,
                  RouteSurvey& survey, std::vector<Message>& notes);

} // namespace navcheck
