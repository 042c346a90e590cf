#pragma once

#include "formats/exports/level_export.hpp"

namespace navcheck {

/// Runs the file in a sandbox, and takes the mesh that it returns.
LevelExport read_lua_level(const ReaderInput& input);

} // namespace navcheck
