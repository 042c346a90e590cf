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
    /// Any number that tells one piece of ground from another.
    std::uint32_t island = 0;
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

    /// Which islands count. An empty one takes all.
    using Choice = std::function<bool(std::uint32_t island)>;

    /// From these walls to the others. Nothing if either has none, or the work runs out.
    [[nodiscard]] std::optional<WallGap> gap_to(std::span<const Wall> others, WorkLimit& work,
                                                const Choice& takes = {}) const;

    /// A level line from a point, and how far from the point's height a wall on it may be.
    struct Sight {
        Point from;
        /// Of length 1.
        Point heading;
        double nearest = 0;
        double furthest = 0;
        double most_rise = 0;
    };
    struct Sighting {
        const Wall* wall = nullptr;
        Point at{};
    };
    /// Of the walls that a line meets from outside their ground, the one that is nearest in space.
    [[nodiscard]] std::optional<Sighting> first_in(const Sight& sight, WorkLimit& work, const Choice& takes = {}) const;

private:
    static constexpr std::uint32_t several = UINT32_MAX;

    [[nodiscard]] bool may_have(std::uint32_t node, const Choice& takes) const {
        return !takes || islands_[node] == several || takes(islands_[node]);
    }

    std::vector<Wall> walls_;
    BoxTree tree_;
    /// For each node, the island of all its walls, or `several`.
    std::vector<std::uint32_t> islands_;
};

} // namespace navcheck
