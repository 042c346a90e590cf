#pragma once

#include "level.hpp"

namespace navcheck {

/// The one path from polygons, whose indices are all in range, to a ground mesh.
Document to_ground(LevelExport level, const ImportOptions& options);

} // namespace navcheck
