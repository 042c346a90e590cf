#pragma once

#include "navmesh/level.hpp"
#include "repair/rebuild.hpp"
#include "repair/repair_log.hpp"

namespace navcheck {

/// The rest of a document round its repaired mesh: sections, unknown attributes, and the way back to the source.
/// Sections that would go stale are dropped or, unless `drop_sections`, refused.
Ground carry_over(const Document& input, Rebuilt rebuilt, const std::vector<FaceId>& source_faces, bool faces_changed,
                  bool drop_sections, RepairLog& log);

} // namespace navcheck
