#pragma once

#include "navmesh/level.hpp"

#include <navcheck/links.hpp>
#include <navcheck/repair.hpp>

namespace navcheck {

struct Repaired {
    /// Without its document and its report.
    RepairResult result;
    /// Nothing when the repair was refused.
    std::optional<Ground> ground;
};

/// As `repair`, but it makes no report, and throws if memory runs out.
Repaired repair_level(const Level& level, RepairOptions options);

} // namespace navcheck
