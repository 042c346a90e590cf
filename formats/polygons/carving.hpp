#pragma once

// The first half of carving: polygons are cut into convex shards, each by itself. No shard knows its neighbours. Each
// of its sides knows the line that it lies on, and each line knows those that face it.

#include "base/work_limit.hpp"
#include "formats/detour/detail_mesh.hpp"

namespace navcheck::carving {

/// In the units of the polygons. Places that are nearer than this are one, as at the borders of Unity's tiles.
inline constexpr double hair = 0.002;

/// The edges of the polygons have their own numbers. Then come the two sides of each cut.
using LineId = Id<struct LineTag>;

struct Side {
    Point start;
    LineId line;
};

struct Shard {
    PolygonId source;
    std::vector<Side> sides;
    /// The number of the obstacle that has removed it, if one has.
    std::optional<std::uint32_t> obstacle{};

    [[nodiscard]] const Point& corner(std::size_t k) const { return sides[k % sides.size()].start; }
    [[nodiscard]] Point middle() const;
};

struct Shards {
    /// In the order of their polygons.
    std::vector<Shard> all;
    std::size_t line_count = 0;
};

/// Refuses if the work is used up.
void spend_on_carving(WorkLimit& work, std::size_t steps = 1);

Shards cut_into_shards(const PolygonMesh& mesh, WorkLimit& work);

} // namespace navcheck::carving
