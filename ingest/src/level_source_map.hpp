#pragma once

#include "draft.hpp"

namespace navcheck {

/// The way back from an imported mesh to its level. It keeps the level's origins, and not its geometry.
std::shared_ptr<const SourceMap> make_level_source_map(Level& level, Draft& draft, const Placement& placement);

} // namespace navcheck
