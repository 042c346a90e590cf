#pragma once

#include "formats/format_row.hpp"

namespace navcheck::unity {

/// A baked mesh, a scene or a prefab, told by its content.
Document read_file(const ReadJob& job);

/// The assets, prefabs and settings that reading a file opens.
std::vector<std::filesystem::path> companions(const Source& source, const SharedIndexes& indexes);

} // namespace navcheck::unity
