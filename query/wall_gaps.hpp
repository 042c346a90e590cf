#pragma once

#include "base/work_limit.hpp"
#include "geometry/box_tree.hpp"

#include <navcheck/result.hpp>

namespace navcheck {

/// An external edge with its finite ends. Its mesh need not be valid.
struct Wall {
    HalfEdgeId edge;
    Point start;
    Point end;
};

struct WallGap {
    Gap gap;
    HalfEdgeId from_wall;
    HalfEdgeId to_wall;

    [[nodiscard]] WallGap reversed() const {
        return {{gap.length, 0 - gap.rise, gap.to, gap.from}, to_wall, from_wall};
    }
};

/// The walls of some ground, from which to measure the gaps to other ground.
class WallTree {
public:
    explicit WallTree(std::vector<Wall> walls);

    /// From these walls to the others. Nothing if either has none, or the work runs out.
    [[nodiscard]] std::optional<WallGap> gap_to(std::span<const Wall> others, WorkLimit& work) const;

private:
    std::vector<Wall> walls_;
    BoxTree tree_;
};

} // namespace navcheck
