#pragma once

#include "draft.hpp"

namespace navcheck {

/// Gives each face the surface type of its polygon's material, and notes which is which. Returns a finding for
/// each `--surface` that matches no material.
std::vector<Finding> assign_surfaces(LevelExport& level, const ImportOptions& options, Draft& draft,
                                     std::vector<Message>& notes);

} // namespace navcheck
