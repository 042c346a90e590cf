#pragma once

#include <navcheck/polygon_mesh.hpp>

#include "draft.hpp"

namespace navcheck {

/// A level's polygons as its file has them, for another engine than PathEngine to judge. The level is not placed yet.
PolygonMesh own_polygons(const LevelExport& level, const Placement& placement);

/// Leaves out what the import did, and connects the rest as the import's faces are, since an export stores no
/// neighbours.
void follow_draft(PolygonMesh& mesh, const Draft& draft, const std::vector<bool>& kept);

} // namespace navcheck
