#pragma once

#include "navmesh/level.hpp"
#include "repair/rebuild.hpp"
#include "repair/repair_log.hpp"

namespace navcheck {

/// What became of the faces of a mesh.
struct FaceFates {
    /// For each new face, the one that it came from.
    std::span<const FaceId> sources;
    /// For each old face, whether it went with an island that was dropped. It is empty if none did.
    std::vector<bool> is_dropped{};
    /// False if only vertices went, and the faces are as they were.
    bool have_changed = true;
};

/// The rest of a document round its repaired mesh: links, sections, unknown attributes, and the way back to the source.
/// A section that is not known would go stale, and is dropped or refused as the options say.
Ground carry_over(const Level& level, Rebuilt rebuilt, const FaceFates& faces, const RepairOptions& options,
                  RepairLog& log);

} // namespace navcheck
