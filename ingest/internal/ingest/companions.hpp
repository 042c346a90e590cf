#pragma once

#include <navcheck/format.hpp>
#include <navcheck/source.hpp>

#include <vector>

namespace navcheck {

/// Reads a file that a source names, which must lie below the source's own folder.
std::string read_companion(const Source& source, std::string_view name);

} // namespace navcheck
