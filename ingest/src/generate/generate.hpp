#pragma once

#include "draft.hpp"

namespace navcheck {

/// Makes a valid mesh, or an empty one, of where an agent can stand on a level's faces.
/// `walkable` is by polygon, and the faces of `solid` have their surface types.
Draft generate_ground(const Draft& solid, const std::vector<bool>& walkable, const ImportOptions& options,
                      std::vector<std::string>& notes);

} // namespace navcheck
