#pragma once

#include "compare/differences.hpp"

#include <navcheck/document.hpp>

namespace navcheck {

/// Recast drops an island of under 8 by 8 cells, unless it touches the border of a tile. So two bakes of one level
/// differ by such scraps. This takes the patches that lie on one out of those of a tiled bake, and gives their area.
/// An island that has an off-mesh connection is no scrap.
double drop_tile_scraps(const Document& as_read, const compare::Version& version, std::vector<compare::Patch>& patches);

} // namespace navcheck
