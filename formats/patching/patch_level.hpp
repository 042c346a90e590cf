#pragma once

#include "formats/input_files.hpp"
#include "navmesh/level.hpp"

#include <navcheck/repair.hpp>

namespace navcheck {

struct PatchedLevel {
    /// Without a document, source faces or a report.
    RepairResult result;
    /// What was read back from the patched files. It is null if the patch was refused.
    SharedLevel level;
    InputFiles files;
};

/// Whether a format's own files can be patched for an engine.
bool can_patch(Format format, const EngineProfile& engine);

/// Mends an engine's file by the smallest edit of its own bytes. `level` is what `files` say when read with `reading`.
PatchedLevel patch_level(const SharedLevel& level, InputFiles files, const ImportOptions& reading,
                         const RepairOptions& options);

} // namespace navcheck
