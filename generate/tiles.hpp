#pragma once

#include "generate/window.hpp"

namespace navcheck::generate {

struct Tile {
    LineRange lines;
    /// The lines that must be looked at for it.
    LineRange window;
    /// In their order in the level.
    std::vector<FaceId> faces;
};

struct Tiling {
    /// Along each side of a tile.
    std::int64_t cells = 0;
    /// Those that a walkable face comes near, row by row.
    std::vector<Tile> tiles;
};

/// `margin` is how many cells outside a tile the level can still affect it. Refuses a level that has too many columns.
Tiling tiles_of(const Scenery& scenery, std::int64_t margin, const ImportOptions& options);

} // namespace navcheck::generate
