#pragma once

#include <navcheck/format.hpp>
#include <navcheck/source.hpp>

#include <vector>

namespace navcheck {

/// Reads a file that a source names, which must lie below the source's own folder.
std::string read_companion(const Source& source, std::string_view name);

/// The files that importing a source may read beside it, without importing it. None if it cannot be read.
std::vector<std::filesystem::path> companion_paths(const Source& source, Format format);

} // namespace navcheck
