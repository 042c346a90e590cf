#pragma once

#include "base/work_limit.hpp"
#include "geometry/winding_sweep.hpp"

#include <vector>

namespace navcheck {

/// Segments that meet only at points of the grid.
struct Snapped {
    /// Each once, sorted by x and then y, at height 0.
    std::vector<Vertex> points;
    /// For each segment, the points that it now runs through, from its start to its end.
    std::vector<std::vector<std::uint32_t>> chains;
};

/// Bends segments, each by less than a unit, so that none crosses another or passes through a point. Exact.
/// The result is of no use once the limit of work is passed.
Snapped snap_round(std::span<const Segment> segments, WorkLimit& work);

} // namespace navcheck
