#pragma once

#include "tools/navcheck/inputs.hpp"

namespace navcheck::tool {

bool is_tile_file(const std::filesystem::path& path);

/// Replaces the `.mmtile` files that a folder yielded by one input for each map, in the place of its first tile.
void gather_tile_maps(std::vector<Input>& files);

} // namespace navcheck::tool
