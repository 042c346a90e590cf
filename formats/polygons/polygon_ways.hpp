#pragma once

#include "navmesh/polygon_geometry.hpp"

#include <navcheck/pathfinder.hpp>

#include <map>

namespace navcheck {

/// The graph that an engine searches. Its nodes are the polygons, and after them the links. Points are in the file's
/// own coordinates. The mesh must outlive it.
class PolygonWays {
public:
    struct Way {
        std::uint32_t node = 0;
        /// The line through which it leads. At a link, both ends are one point.
        std::array<Point, 2> portal{};
        /// It leads out of a tile, or across a margin.
        bool is_contact = false;
    };

    explicit PolygonWays(const PolygonMesh& mesh);

    [[nodiscard]] std::size_t node_count() const { return mesh_.states.size() + mesh_.links.size(); }
    /// Null for a polygon.
    [[nodiscard]] const Link* link_of(std::uint32_t node) const {
        return node < mesh_.states.size() ? nullptr : &mesh_.links[node - mesh_.states.size()];
    }
    /// The ways from a node to those that a filter admits. They last until the next call.
    std::span<const Way> ways_from(std::uint32_t node, const Filter& filter);

private:
    [[nodiscard]] bool is_usable(std::uint32_t node, const Filter& filter) const;

    const PolygonMesh& mesh_;
    /// All but those between twins, by the node that they leave.
    std::multimap<std::uint32_t, Way> others_;
    std::vector<Way> found_;
};

} // namespace navcheck
