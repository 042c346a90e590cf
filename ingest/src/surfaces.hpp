#pragma once

#include "draft.hpp"

namespace navcheck {

/// Gives each face the surface type of its polygon's material, and notes which is which.
void assign_surfaces(Level& level, const ImportOptions& options, Draft& draft, std::vector<Message>& notes);

} // namespace navcheck
