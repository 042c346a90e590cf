#pragma once

#include "compare/patch.hpp"
#include "compare/patch_remarks.hpp"

#include <navcheck/settings.hpp>

namespace navcheck {

/// What has become of the required routes. Each remark is on the newer mesh.
struct RouteChanges {
    /// They held, and are broken.
    std::vector<Remark> lost;
    /// They have grown by more than a tenth.
    std::vector<Remark> longer;
};

/// Compares the answers on two meshes. A route that was broken already gets a note. `walls` are the newer mesh's.
RouteChanges compare_answers(std::span<const RouteAnswer> older, std::span<const RouteAnswer> newer,
                             std::span<const compare::Patch> lost_ground, double max_step, NearestWalls& walls,
                             std::vector<Message>& notes);

} // namespace navcheck
