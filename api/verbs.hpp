#pragma once

#include "navmesh/level.hpp"

#include <navcheck/outcome.hpp>
#include <navcheck/settings.hpp>
#include <navcheck/source.hpp>

namespace navcheck {

// What the command and the C interface need of the verbs beyond <navcheck/run.hpp> and <navcheck/diff.hpp>.

/// Reads one file, or the tiles of one map, and has the engine of the settings join it, as a check does.
Result<Document> read_mesh(std::span<const Source> sources, const RunSettings& settings = {});
inline Result<Document> read_mesh(const Source& source, const RunSettings& settings = {}) {
    return read_mesh({&source, 1}, settings);
}

/// Settings under which `run` does no more than `diff` needs: it reads the mesh, and applies no rule.
RunSettings diff_input_settings(const RunSettings& settings);

} // namespace navcheck
