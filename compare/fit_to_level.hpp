#pragma once

#include "navmesh/level.hpp"
#include "routes/route_text.hpp"
#include "validate/findings.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

bool needs_level(const RunSettings& settings);

/// How the mesh itself is read. What is skipped of the level may be that very mesh, in one file with it.
ImportOptions import_of_mesh(const RunSettings& settings);

/// Reads the level, and reports where the mesh of `findings` does not fit it. Refuses a level that cannot be read.
/// `as_read` is the mesh from before any repair, which knows its bake.
void fit_to_level(Findings& findings, const Document& as_read, const RunSettings& settings,
                  std::vector<Message>& notes);

} // namespace navcheck
